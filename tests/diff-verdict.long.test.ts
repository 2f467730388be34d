// What `diff` makes of a change when there are no cases: its grade, and whether it could tell at all.
import { Repository } from "./repository";
import { Workspace } from "./workspace";

const changed = (before, after) => new Repository(before).write(after);
const diff = (project, ...words) => project.json("diff", "--runs", "600", ...words);
const firstFound = (project) => project.firstDifferences("600");
const gradesIn = ({ differences }) => differences.map(({ grade }) => grade);

describe("a difference that no caller would meet", () => {
  const loop = (body) => `exports.sum = (prices) => { let sum = 0; ${body} return sum; };`;
  const BY_INDEX = loop("for (let i = 0; i < prices.length; i++) sum += prices[i] * 2;");

  test("is odd, and fails only --strict", () => {
    const project = changed(
      { "m.js": BY_INDEX },
      { "m.js": loop("for (const price of prices) sum += price * 2;") },
    );
    const result = diff(project);
    expect([result.status, new Set(gradesIn(result))]).toEqual([0, new Set(["odd"])]);
    expect(diff(project, "--strict").status).toBe(1);
  });

  test("does not hide a slip behind it", () => {
    const slip = loop("for (const price of prices) sum += price === 17 ? 0 : price * 2;");
    const { status, differences } = diff(changed({ "m.js": BY_INDEX }, { "m.js": slip }));
    expect([status, differences[0]]).toMatchObject([1, { grade: "caller", input: ["sum([17])"] }]);
  });

  test("is an argument that Node refuses on both sides, or a path that leads out of the project", () => {
    const code = (parts) => ({
      "m.js": `exports.whole = (folder) => require("node:path").resolve(${parts});`,
    });
    const result = diff(changed(code("folder"), code('".", folder')));
    expect([result.status, new Set(gradesIn(result))]).toEqual([0, new Set(["odd"])]);
  });

  test("is not what a dropped guard gives", () => {
    const guarded = `exports.label = (user) => (user === null ? "guest" : user.name.trim());`;
    const result = diff(
      changed({ "m.js": guarded }, { "m.js": "exports.label = (user) => user.name.trim();" }),
    );
    expect([result.status, result.differences[0].input]).toEqual([1, ["label(null)"]]);
  });

  test("is not a result that has become null", () => {
    const code = (none) => `exports.first = (names) => (names.length > 0 ? names[0] : ${none});`;
    expect(diff(changed({ "m.js": code("undefined") }, { "m.js": code("null") })).status).toBe(1);
  });
});

describe("a helper whose contract changes", () => {
  const line = (amount) =>
    `const { price } = require("./price");\nexports.line = (item) => (${amount}).toFixed(2);`;
  const before = {
    "price.js": "exports.price = (item) => item.cents * 1;",
    "cart.js": line("price(item) / 100"),
  };
  const helper = { "price.js": "exports.price = (item) => item.cents / 100;" };

  test("is internal if its caller changes with it", () => {
    const result = diff(changed(before, { ...helper, "cart.js": line("price(item)") }));
    expect([result.status, gradesIn(result)]).toEqual([0, ["internal"]]);
  });

  test.each([
    ["was forgotten", {}],
    ["was changed wrongly", { "cart.js": line("price(item) / 10") }],
  ])("fails if its caller %s", (_, caller) => {
    expect(firstFound(changed(before, { ...helper, ...caller })).status).toBe(1);
  });

  test.each([
    ["price(item)", 0],
    ["price(item) / 10", 1],
  ])("is judged by the caller of a new module that has %s", (amount, status) => {
    const moved = {
      "line.js": line(amount),
      "cart.js": `exports.line = (item) => require("./line").line(item);`,
    };
    expect(diff(changed(before, { ...helper, ...moved })).status).toBe(status);
  });

  test("fails if the package offers it", () => {
    const offered = {
      ...before,
      "package.json": `{ "exports": { ".": "./cart.js", "./price": "./price.js" } }`,
    };
    expect(firstFound(changed(offered, { ...helper, "cart.js": line("price(item)") })).status).toBe(1);
  });
});

describe("an error of a new class, which passes through a module that has not changed", () => {
  const stock = (error, most = 1000) =>
    `${error}\nexports.take = (count) => { if (count < 1) throw refusal(); return Math.min(count, ${most}); };`;
  const shop = (status) =>
    `const { order } = require("./order");\nexports.sell = (count) => { try { return order(count); } catch (error) { return ${status}; } };`;
  const before = {
    "stock.js": stock(`const refusal = () => Object.assign(new Error("none"), { status: 400 });`),
    "order.js": `const { take } = require("./stock");\nexports.order = (count) => take(count) > 0;`,
    "shop.js": shop("error.status"),
  };
  const EMPTY = `class Empty extends Error {}\nconst refusal = () => new Empty("none");`;
  const after = { "stock.js": stock(EMPTY), "shop.js": shop(`error.message === "none" ? 400 : undefined`) };
  const quickDiff = (project) => project.json("diff", "--runs", "150");

  test("is internal if its handler changes with it", () => {
    const result = quickDiff(changed(before, after));
    expect([result.status, gradesIn(result)]).toEqual([0, ["internal"]]);
  });

  test("fails if another handler was forgotten", () => {
    const { status, differences } = quickDiff(changed({ ...before, "till.js": shop("error.status") }, after));
    expect([status, differences[0].id]).toEqual([1, "till.js"]);
  });

  test("fails where it passes through code that the handler's search never ran", () => {
    const order = `const { take } = require("./stock");\nexports.order = () => 1;\nexports.reserve = (count) => take(count) > 0;`;
    const direct = (files) =>
      files["shop.js"].replace("order(count)", `require("./stock").take(count) > order()`);
    const { status, differences } = quickDiff(
      changed(
        { ...before, "order.js": order, "shop.js": direct(before) },
        { ...after, "shop.js": direct(after) },
      ),
    );
    expect([status, differences[0].id]).toEqual([1, "order.js"]);
  });

  test("fails if a module that has changed uses it in code that never ran", () => {
    const rarely = `\nexports.refund = (count) => (process.pid < 0 ? require("./stock").take(count) : 0);`;
    const till = (fee) => ({ "till.js": `exports.fee = () => ${fee};${rarely}` });
    const { status, differences } = quickDiff(
      changed({ ...before, ...till("2") }, { ...after, ...till("1 + 1") }),
    );
    expect([status, differences[0].id]).toEqual([1, "stock.js"]);
  });

  test("does not excuse another value beside it, though no caller shows that", () => {
    const { status, differences } = quickDiff(changed(before, { ...after, "stock.js": stock(EMPTY, 999) }));
    expect([status, differences[0].before]).toEqual([1, expect.stringContaining("1000")]);
  });
});

describe("an answer of another form, in a change to two modules", () => {
  const project = (body) =>
    changed(
      {
        "sum.js": "exports.sum = (count, done) => { done(count + 1); };",
        "fee.js": "exports.fee = () => 2;",
        "till.js": `exports.ring = () => { let total; require("./sum").sum(3, (sum) => (total = sum)); return total + require("./fee").fee(); };`,
      },
      { "sum.js": body, "fee.js": "exports.fee = () => 1 + 1;" },
    );

  test.each([
    ["is internal if every call shows it", "exports.sum = async (count, done) => { done(count + 1); };", 0],
    ["fails if only some do", "exports.sum = (count, done) => { count === 7 || done(count + 1); };", 1],
  ])("%s", (_, body, status) => {
    const result = project(body).json("diff", "--runs", "150");
    expect([result.status, gradesIn(result)[0]]).toEqual([status, status ? "caller" : "internal"]);
  });
});

test("the exports that a module has lost share one entry", () => {
  const project = changed(
    { "m.js": "module.exports = { a: () => 1, b: () => 2 };" },
    { "m.js": "module.exports = { c: () => 1 };" },
  );
  expect(project.assay("diff", "--runs", "20").stdout).toContain("differs m.js\n  a is gone\n  b is gone\n");
});

test.each([
  [
    "an export that is gone from the only module",
    { "m.js": "const half = (n) => n / 2;\nmodule.exports = { half, third: (n) => n / 3 };" },
    { "m.js": "module.exports = { third: (n) => n / 3 };" },
    /half is gone/,
  ],
  [
    "a caller two imports away from a renamed export",
    {
      "text.js": "exports.slug = (s) => s.trim();",
      "lib.js": `exports.text = require("./text");`,
      "app.js": `exports.link = (title) => require("./lib").text.slug(title);`,
    },
    { "text.js": "exports.slugOf = (s) => s.trim();" },
    /link\([^]*threw TypeError/,
  ],
  [
    "a changed config file",
    {
      "app.config.js": "exports.from = 50;",
      "ship.js": `const config = require("./app.config");\nexports.fee = (total) => (total >= config.from ? 0 : 5);`,
    },
    { "app.config.js": "exports.from = 500;" },
    /fee\(/,
  ],
  [
    "a changed query",
    {
      "due.sql": "paid = 0",
      "due.js": `const sql = require("fs").readFileSync(__dirname + "/due.sql", "utf8");\nexports.due = (db) => db.query(sql);`,
    },
    { "due.sql": "paid = 1" },
    /db.query\("paid = 1"\)/,
  ],
  [
    "a plugin, installed as the README shows",
    {
      "README.md":
        '```js\nconst size = require("./size");\nsize.use(require("./cut"));\nsize(24).cut(3);\n```',
      "size.js":
        "class Size { constructor(mm) { this.mm = mm; } }\nmodule.exports = Object.assign((mm) => new Size(mm), { use: (plugin) => void plugin(Size) });",
      "cut.js":
        "module.exports = (Size) => { Size.prototype.cut = function (pieces) { return pieces < 2 ? this.mm : this.mm / pieces; }; };",
    },
    {
      "cut.js":
        "module.exports = (Size) => { Size.prototype.cut = function (pieces) { return pieces <= 2 ? this.mm : this.mm / pieces; }; };",
    },
    /\.cut\(2\)/,
  ],
  [
    "another class with a short name",
    {
      "m.js":
        "class Ok { n = 1; } class No { n = 1; }\nexports.parse = (n) => (n >= 0 ? new Ok() : new No());",
    },
    {
      "m.js":
        "class Ok { n = 1; } class No { n = 1; }\nexports.parse = (n) => (n > 0 ? new Ok() : new No());",
    },
    /No \{/,
  ],
  [
    "a slip beside a module that does not load",
    {
      "db.js": `throw new Error("needs a database");`,
      "m.js": `const db = require("./db");\nexports.save = (id) => db.save(id, 1);`,
    },
    { "m.js": `const db = require("./db");\nexports.save = (id) => db.save(id, 2);` },
    /db.save\(.*, 2\)/,
  ],
  [
    "a slip in a module that needs a variable",
    { "m.js": `if (!process.env.SHOP_NAME) throw new Error("no name");\nexports.fee = () => 12;` },
    { "m.js": `if (!process.env.SHOP_NAME) throw new Error("no name");\nexports.fee = () => 13;` },
    /13/,
  ],
  [
    "a pattern that now keeps its place",
    { "m.js": "exports.isMail = (text) => /@\\w+/g.test(text);" },
    { "m.js": "const MAIL = /@\\w+/g;\nexports.isMail = (text) => MAIL.test(text);" },
    /true[^]*false/,
  ],
  [
    "a total beside a value that varies",
    { "m.js": "exports.order = (n) => ({ by: process.pid, total: n * 3 });" },
    { "m.js": "exports.order = (n) => ({ by: process.pid, total: n + 3 });" },
    /total/,
  ],
])("it finds %s", (_, before, after, shown) => {
  const { status, differences } = firstFound(changed(before, after));
  expect([status, differences[0]]).toMatchObject([
    1,
    { grade: "caller", after: expect.stringMatching(shown) },
  ]);
});

test("a change in a file that it cannot load is named, and it could not tell", () => {
  const project = changed(
    { "a.js": "exports.f = () => 1;", "Card.vue": "<p>1</p>" },
    { "Card.vue": "<p>2</p>" },
  );
  expect(project.assay("diff")).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/Card\.vue[^]*could not tell/),
  });
});

test("a class that is renamed, and exported under its old name, is the same class", () => {
  const code = (name) =>
    `class ${name} { size() { return 1; } }\nexports.Cart = ${name};\nexports.cart = () => new ${name}();`;
  expect(diff(changed({ "m.js": code("Cart") }, { "m.js": code("Basket") })).status).toBe(0);
});

describe("an argument's class that takes other parameters", () => {
  const code = (parameters, fee, count) => ({
    "prices.ts": `export class Prices { constructor(${parameters}) {} of(id: number): number { return id + ${fee}; } }`,
    "a-till.ts": `import { Prices } from "./prices";\nexport const charge = (prices: Prices, id: number) => prices.of(id) * ${count};`,
  });

  test.each([
    ["is no difference in the module that is given one", "(1 + 1)", 0],
    ["hides no slip there", "3", 1],
  ])("%s", (_, count, status) => {
    const after = code("private fees: { base: number }", "this.fees.base", count);
    expect(diff(changed(code("private fee: number", "this.fee", "2"), after)).status).toBe(status);
  });
});

describe("a row of a package's ORM", () => {
  const before = {
    ".gitignore": "node_modules\n",
    "node_modules/orm/index.js": `class Connection { models = []; all() { return this.models; } }
      const db = new Connection();
      class Row { constructor(fields) { this._fields = fields; this.$db = db; } get db() { return db; } toJSON() { return this._fields; } }
      Row.prototype.models = db.models;
      exports.define = (name) => { if (!db.models.includes(name)) db.models.push(name); return Object.assign(class extends Row {}, { db }); };`,
    "tea.js": `const { define } = require("orm");
      class Price { constructor(cents) { this.cents = cents; } format() {} }
      class Tea extends define("teas") { get price() { return new Price(250); } }
      exports.show = (page) => void page.render(new Tea({ name: "Assam" }));`,
  };

  test("does not show the models that its connection knows", () => {
    const exported = `${before["tea.js"]}\nexports.Tea = Tea;`;
    const project = changed({ ...before, "tea.js": exported }, { "tea.js": `${exported}\ndefine("buns");` });
    expect(diff(project)).toMatchObject({ status: 0, differences: [] });
  });

  test.each([
    ["its data", "Assam", "Ceylon"],
    ["the project's own objects in it", "250", "251"],
  ])("shows %s when it is handed over", (_, from, to) => {
    const project = changed(before, { "tea.js": before["tea.js"].replace(from, to) });
    expect(firstFound(project).differences).toContainEqual(
      expect.objectContaining({
        grade: "caller",
        after: expect.stringMatching(RegExp(`render\\(Tea [^]*${to}`)),
      }),
    );
  });
});

describe("a list of handlers", () => {
  const source = (rule, limit) => `const check = require("check");
    exports.create = [${rule}, (name) => name.length > ${limit}];`;
  const before = {
    ".gitignore": "node_modules\n",
    "node_modules/check/index.js": `module.exports = (...notes) => Object.assign(() => true, { notes: () => notes });`,
    "teas.js": source("check()", 3),
  };

  test.each([
    ["is not taken apart", source(`check("name")`, 3), 0],
    ["has each one called", source("check()", 4), 1],
  ])("%s", (_, after, status) => {
    expect(diff(changed(before, { "teas.js": after })).status).toBe(status);
  });
});

test.each([
  {
    driver: "mysql",
    text: "",
    update: `require("mysql").createPool().query("UPDATE teas SET name = 'a'", `,
    counts: ["affectedRows", "changedRows"],
  },
  {
    driver: "mongodb",
    text: `module.exports = { MongoClient: class {}, ObjectId: class {}, Collection: class { collectionName = "teas"; } };`,
    update: `new (require("mongodb").Collection)().updateOne({}, { $set: { name: "a" } }, `,
    counts: ["matchedCount", "modifiedCount"],
  },
])("an update may find its row and change nothing, in $driver", ({ driver, text, update, counts }) => {
  const [before, after] = counts.map((count) => ({
    "teas.js": `exports.rename = (done) => void ${update}(error, result) => done(!error && result.${count} > 0));`,
  }));
  const installed = { ".gitignore": "node_modules\n", [`node_modules/${driver}/index.js`]: text };
  expect(firstFound(changed({ ...installed, ...before }, after)).differences).toMatchObject([
    { grade: "caller", input: expect.arrayContaining([expect.stringContaining(`${counts[1]}: 0`)]) },
  ]);
});

describe("a changed function that no caller reaches", () => {
  const shop = (test) =>
    `function shop(rate) {\n  return function tax(net) {\n    return ${test} ? net * rate : net;\n  };\n}\nexports.one = () => 1;`;

  test("is called by itself, where a difference is odd", () => {
    const result = diff(changed({ "m.js": shop("net > 100") }, { "m.js": shop("net >= 100") }));
    expect(result).toMatchObject({
      status: 0,
      reach: { changed: 1, reached: 1 },
      differences: [
        {
          grade: "odd",
          input: [expect.stringMatching(/tax\(/), "fn(100)"],
          lines: [{ file: "m.js", line: 3 }],
        },
      ],
    });
  });

  test("is named, and fails --strict, even if it agrees", () => {
    const project = changed({ "m.js": shop("net > 100") }, { "m.js": shop("100 < net") });
    expect(project.assay("diff", "--runs", "300", "--strict")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(
        /change in tax, so[^]*no difference in .*but no caller reached 1 changed function/,
      ),
    });
  });
});

describe("proof", () => {
  const FEE = "export function fee(kg, zone) { const base = kg > 20 ? 12 : 5; return { base, zone }; }";

  test("covers local names, and types in a file with a new extension", () => {
    const typed =
      "export function fee(weight: number, to: string): object {\n  const price: number = weight > 20 ? 12 : 5;\n  return { base: price, zone: to };\n}";
    const project = changed({ "fee.js": FEE }, { "fee.ts": typed });
    project.remove("fee.js");
    expect(diff(project)).toMatchObject({ status: 0, proved: ["fee.ts"], inputsTried: 0 });
  });

  test.each([
    ["", ["m.js"]],
    [", undefined", []],
  ])("covers a compiler's spelling of constants, where they are constants (kg%s)", (more, proved) => {
    const code = (list) => `exports.flags = (kg${more}) => [kg, ${list}];`;
    const project = changed({ "m.js": code("undefined, true, false") }, { "m.js": code("void 0, !0, !1") });
    expect(diff(project).proved).toEqual(proved);
  });

  test.each([
    ["a field that is named after its variable", FEE.replaceAll("base", "price")],
    ["swapped parameters", FEE.replace("(kg, zone)", "(zone, kg)")],
    ["an export's name", FEE.replace("fee", "cost")],
    ["a name that now means a global", FEE.replace("(kg,", "(weight,")],
  ])("does not cover %s", (_, after) => {
    expect(firstFound(changed({ "fee.js": FEE }, { "fee.js": after }))).toMatchObject({
      status: 1,
      proved: [],
    });
  });
});

describe("a package's upgrade", () => {
  const project = (version, body) => ({
    "package.json": JSON.stringify({ dependencies: { cents: version } }),
    "bill.js": `const cents = require("cents");\nexports.bill = (amount) => "Pay " + cents(amount * 1);`,
    "node_modules/cents/package.json": JSON.stringify({ version }),
    "node_modules/cents/index.js": `module.exports = (amount) => ${body};`,
  });
  const old = () => new Workspace(project("1.0.0", "amount.toFixed(2)")).root;

  test.each([
    ["is found through the code that uses it", "amount.toFixed(1)", 1],
    ["passes if it is harmless", "Number(amount).toFixed(2)", 0],
  ])("%s", (_, body, status) => {
    const packages = [{ name: "cents", before: "1.0.0", after: "2.0.0", compared: true }];
    expect(diff(new Workspace(project("2.0.0", body)), old())).toMatchObject({ status, packages });
  });

  test("is named as not compared where both sides share what is installed", () => {
    const files = { ".gitignore": "node_modules", ...project("1.0.0", "amount") };
    expect(changed(files, project("2.0.0", "amount")).assay("diff")).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/not compared: cents \(1.0.0 to 2.0.0\)[^]*--build "npm ci"/),
    });
  });
});

describe("a move from node:http to fetch", () => {
  const BY_HTTP = `const http = require("node:http");
exports.save = (id) => new Promise((resolve, reject) => {
  const options = { method: "PUT", headers: { "X-Shop": "north", "user-agent": "node" } };
  http.request("http://shop.test/items?id=" + Number(id), options, (response) => {
    response.resume();
    if (response.statusCode >= 400) reject(new RangeError("refused with " + response.statusCode));
    else resolve(response.statusCode);
  }).on("error", reject).end("in stock");
});`;
  const BY_FETCH = `exports.save = async (id) => {
  const options = { method: "PUT", headers: { "x-shop": "north" }, body: Buffer.from("in stock") };
  const response = await fetch("http://shop.test/items?id=" + Number(id), options);
  if (!response.ok) throw new Error("HTTP " + response.status);
  return response.status;
};`;
  const ported = (text) => changed({ "shop.js": BY_HTTP }, { "shop.js": text });

  test("passes, and says what it did not compare", () => {
    const { status, overlooked } = diff(ported(BY_FETCH));
    expect([status, overlooked]).toEqual([
      0,
      [expect.objectContaining({ reason: expect.stringContaining("another client") })],
    ]);
  });

  test.each([
    ["no longer throws on a failure", "!response.ok", "false", /resolved [45]\d\d/],
    ["throws an error that does not name the status", `"HTTP " + response.status`, `"sorry"`, /sorry/],
    ["breaks while it handles a failure", "+ response.status)", "+ response.error.code)", /TypeError/],
    ["sends another header", "north", "south", /"x-shop": "south"/],
    ["sends another body", "in stock", "sold", /"sold"/],
  ])("fails if it %s", (_, from, to, shown) => {
    const { status, differences } = firstFound(ported(BY_FETCH.replace(from, to)));
    expect([status, differences[0].after]).toEqual([1, expect.stringMatching(shown)]);
  });
});

describe("a slip on a line that always runs", () => {
  const fee = (first, second) => ({
    "m.js": `exports.fee = (kg) => {\n  let fee = ${first};\n  if (kg > 25) {\n    fee += ${second};\n  }\n  return fee;\n};`,
  });
  const inputsFor = (second) =>
    diff(
      changed(fee("kg > 12 ? 9 : 5", "kg >= 31 ? 7 : 3"), fee("kg >= 12 ? 9 : 5", second)),
    ).differences.map(({ input }) => input);

  test("does not hide a later one", () =>
    expect(inputsFor("kg > 31 ? 7 : 3")).toEqual([["fee(12)"], ["fee(31)"]]));

  test("is not shown again for a harmless change after it", () =>
    expect(inputsFor("kg < 31 ? 3 : 7")).toEqual([["fee(12)"]]));
});
