import { Repository } from "./repository";
import { casesFile, Workspace } from "./workspace";

const edited = (before, after, name = "m.js") => new Repository({ [name]: before }).write({ [name]: after });
const diff = (project, ...words) => project.json("diff", "--runs", "800", ...words);
const firstFound = (project, ...words) => project.firstDifferences("800", ...words);

describe("with no cases, diff sees", () => {
  test.each([
    ["a function that became async", "exports.f = (n) => n;", "= (n)", "= async (n)", /Promise/],
    ["a sort in place", "exports.f = (xs) => [...xs].sort();", "[...xs]", "xs", /is now|threw/],
    [
      "one that has a comparator",
      "exports.best = (scores) => [...scores].sort((a, b) => b - a)[0];",
      "[...scores]",
      "scores",
      /is now/,
    ],
    [
      "a getter",
      "exports.A = class { #n = 1; add(n) { this.#n += n; } get total() { return this.#n; } };",
      "return this.#n",
      "return Math.min(this.#n, 9)",
      /total/,
    ],
    ["a closure", "exports.counter = () => { let n = 0; return () => ++n; };", "++n", "n++", /fn\(\)/],
    [
      "an error's field",
      `exports.f = () => { throw Object.assign(new Error("no"), { status: 403 }); };`,
      "403",
      "401",
      /401/,
    ],
    [
      "a dropped call",
      "exports.f = (db) => { db.audit(1); return db.save(2); };",
      "db.audit(1);",
      "",
      /save/,
    ],
    ["a rare draw", "exports.f = () => Math.random() < 0.02;", "0.02", "0.04", /seedRandom|repeat/],
    ["a pattern", "const ID = /^k-\\d{3}$/; exports.f = (text) => ID.test(text);", "{3}", "{3,4}", /k-\d{4}/],
    [
      "a range of characters",
      "exports.f = (text) => /^#[A-z]#$/.test(text);",
      "A-z",
      "A-Za-z",
      /#[^a-z]{1,2}#/i,
    ],
    [
      "a word in a long text",
      `const KNOWN = "${"some other word ".repeat(5)}quince".split(" "); exports.f = (w) => KNOWN.includes(w);`,
      "quince",
      "medlar",
      /quince|medlar/,
    ],
    [
      "a guard against __proto__",
      `exports.f = (o) => Object.keys(o).filter((key) => key !== "__proto__");`,
      `key !== "__proto__"`,
      "true",
      /\["__proto__"\]: /,
    ],
    [
      "a table that no longer inherits",
      "const seen = {}; exports.f = (word) => typeof seen[word.trim()];",
      "{}",
      "Object.create(null)",
      /__proto__|constructor|toString|hasOwnProperty/,
    ],
    [
      "a method that takes a part of its own object",
      "exports.List = class { head = {}; drop(node) { return node === this.head ? 1 : 0; } };",
      "? 1",
      "? 2",
      /drop\(\w+\.head\)/,
    ],
    ["a table", "const FEES = { home: 1, moon: 9 }; exports.f = (zone) => FEES[zone];", "9", "8", /moon/],
  ])("%s, once", (_, code, from, to, shown) => {
    const project = edited(code, code.replace(from, to));
    const files = project.files(/^[^.]/);
    const { status, differences } = firstFound(project);
    expect([status, differences]).toMatchObject([
      1,
      [{ id: "m.js", after: expect.stringMatching(shown), lines: [{ line: 1 }] }],
    ]);
    expect(project.files(/^[^.]/)).toEqual(files);
  });

  test("a changed JSON table, through the module that imports it", () => {
    const project = new Repository({
      "fees.json": `{ "moon": 9 }`,
      "m.js": `exports.f = (zone) => require("./fees.json")[zone];`,
    });
    expect(firstFound(project.edit("fees.json", "9", "8")).differences).toMatchObject([
      { after: expect.stringContaining("moon") },
    ]);
  });

  test("a changed write, which does not happen", () => {
    const code = `exports.f = () => require("fs").writeFileSync("out.txt", "a");`;
    const project = edited(code, code.replace('"a"', '"b"'));
    expect([firstFound(project).status, project.has("out.txt")]).toEqual([1, false]);
  });
});

test("renaming locals and classes, and changing the module's format, raise no alarm", () => {
  const project = edited(
    `class Keg { constructor(size) { this.litres = size.litres(); } }\nmodule.exports = { fill: (size) => new Keg(size), id: () => crypto.subtle.generateKey({ name: "HMAC", hash: "SHA-1" }, true, ["sign"]).then((key) => crypto.subtle.exportKey("raw", key)) };`,
    `class t { constructor(e) { this.litres = e.litres(); } }\nexport default { fill: (e) => new t(e), id: () => crypto.subtle.generateKey({ name: "HMAC", hash: "SHA-1" }, true, ["sign"]).then((key) => crypto.subtle.exportKey("raw", key)) };`,
  );
  expect(diff(project)).toMatchObject({
    status: 0,
    exports: [],
    notes: [
      expect.stringContaining("the old code shows Keg as t."),
      expect.stringContaining("varies by itself"),
    ],
  });
});

test.each([
  [
    "a spy or a record is not passed off as a list",
    "exports.f = (db) => db.order().lines.filter((line) => line === 1).length > 0;",
    "exports.f = (db) => db.order().lines.some((line) => line === 1);",
  ],
  [
    "or as a text",
    "exports.f = async (db) => (await db.user()).name.trim().toLowerCase();",
    "exports.f = async (db) => (await db.user()).name.toLowerCase().trim();",
  ],
  [
    "a function that a callback hands back is not passed off as a text",
    "const plain = (text) => text;\nexports.f = (decode) => `${decode(1, plain)}`;",
    "const plain = (it) => it;\nexports.f = (decode) => `${decode(1, plain)}`;",
  ],
  [
    "a logged error's stack moves",
    `exports.f = () => console.error(new Error("no", { cause: new Error("why") }));`,
    `const fail = () => new Error("no", { cause: new Error("why") });\n\nexports.f = () => console.error(fail());`,
  ],
])("no alarm is raised: %s", (_, before, after) => {
  expect(diff(edited(before, after))).toMatchObject({ status: 0, differences: [], reach: { missed: [] } });
});

test("inputs that were set aside, though they differed, are mentioned", () => {
  const project = edited(
    "exports.f = (db) => db.name().trim().toLowerCase();",
    "exports.f = (db) => db.name().toLowerCase().trim();",
  );
  expect(project.assay("diff", "--runs", "800").stdout).toMatch(/inputs? differed only with a spy, a record/);
});

test("a change in a function that the code itself turns into text is still seen", () => {
  const code = "const run = () => 1;\nexports.f = () => `<script>(${run})()</script>`;";
  expect(firstFound(edited(code, code.replace("1", "2"))).status).toBe(1);
});

test("a change is still seen where a function is passed on and stays a function", () => {
  const code =
    "const tidy = () => 1;\nexports.f = (pick, bus) => { const it = pick(1, tidy); if (it === tidy) bus.on(1, it); };";
  expect(diff(edited(code, code.replace("on(1", "on(2")), "--runs", "3000").differences).toMatchObject([
    { after: expect.stringContaining("bus.on(2") },
  ]);
});

test("a change in what is done with a collaborator's text is still seen", () => {
  const code = "exports.f = (db) => db.user().name.trim();";
  const { differences } = diff(edited(code, code.replace("trim", "trimEnd")));
  expect(differences).toMatchObject([{ after: expect.not.stringContaining("trimEnd") }]);
});

test("a difference outside the declared types comes last, and says so", () => {
  const code = (test, limit) =>
    `/** @param {string} text */\nexports.a = (text) => text ${test} "";\n/** @param {number} n */\nexports.b = (n) => n > ${limit};`;
  const project = edited(code("==", 5), code("===", 6));
  expect(diff(project, "--runs", "2000").differences).toMatchObject([
    { input: ["b(6)"], outsideTypes: false },
    { outsideTypes: true, grade: "odd" },
  ]);
});

describe("an export that cannot be called alike on both sides", () => {
  const FEE =
    "export const fee = (kg: number) => kg * 2;\nexport const old = () => 1;\nexport const total = (kg: number) => fee(kg) + 1;";
  const NEW =
    "export const fee = (kg: number, rate: number) => kg * rate;\nexport const total = (kg: number) => fee(kg, 2) + 1;";

  test("is listed, and is internal if its callers agree", () => {
    const caller = `import { total } from "./m"; export const quote = (kg: number) => total(kg);`;
    expect(diff(new Repository({ "m.ts": FEE, "quote.ts": caller }).write({ "m.ts": NEW }))).toMatchObject({
      status: 0,
      differences: [{ grade: "internal" }, { grade: "internal" }],
      exports: [
        { name: "fee", change: "parameters" },
        { name: "old", change: "removed" },
      ],
    });
  });

  test("shows the caller that was forgotten", () => {
    const caller = `import { fee } from "./m"; export const quote = (kg: number) => fee(kg);`;
    const project = new Repository({ "m.ts": FEE, "quote.ts": caller }).write({ "m.ts": NEW });
    expect(firstFound(project).differences).toMatchObject([
      { id: "quote.ts", grade: "caller", after: expect.stringContaining("NaN") },
      { id: "m.ts", grade: "internal", input: ["fee"] },
      { id: "m.ts", grade: "internal", input: ["old"] },
    ]);
  });
});

test("--changed and --module leave the cases aside", () => {
  const project = new Repository({
    "a.js": "exports.f = () => 1;",
    "b.js": "exports.f = () => 1;",
    "x.cases.ts": casesFile("run: String, examples: { a: 1 }"),
  });
  project.edit("a.js", "1", "2");
  expect(
    [[], ["--changed"], ["--module", "a.js"], ["--module", "b.js"]].map(
      (words) => diff(project, "--runs", "20", ...words).status,
    ),
  ).toEqual([2, 1, 1, 0]);
  expect(project.assay("diff", "--module", "c.js")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no such"),
  });
});

test("two files are compared, and lone exports are paired whatever their names", () => {
  const project = new Workspace({
    "a.ts": "export const price = (kg: number) => (kg > 20 ? 12 : 5);",
    "b.ts": "export default (kg: number) => (kg <= 20 ? 5 : 12);",
    "c.js": "exports.quote = (kg) => (kg < 20 ? 5 : 12);",
  });
  expect(diff(project, "a.ts", "b.ts", "--strict").status).toBe(0);
  expect(diff(project, "a.ts", "c.js").differences).toMatchObject([{ input: ["quote(20)"] }]);
  expect(project.assay("diff", "a.ts")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--module a.ts"),
  });
});

test.each([
  ["only a comment changed", "f();", "// why\nf();", 0, /nothing was run/],
  [
    "the module loads on neither side",
    "lost(1);",
    "lost(2);",
    2,
    /m.js: it was not run, since on both sides/,
  ],
  ["the module no longer loads", "exports.f = 1;", "exports.f = (;", 2, /crashed m.js in the working tree/],
])("when %s, the report says so", (_, before, after, status, said) => {
  expect(edited(before, after).assay("diff")).toMatchObject({ status, stdout: expect.stringMatching(said) });
});
