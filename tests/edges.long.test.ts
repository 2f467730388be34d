import { once } from "node:events";
import net from "node:net";
import { Repository } from "./repository";
import { Workspace } from "./workspace";

const API = `module.exports = require("node:http").createServer((req, res) => {
  console.log("handling", req.url);
  res.setHeader("content-type", "application/json");
  res.setHeader("x-frame-options", "DENY");
  if (req.url === "/prices") {
    res.setHeader("cache-control", "max-age=60");
    return res.end(JSON.stringify({ tea: 250 }));
  }
  if (req.url === "/stock") {
    require("node:fs").appendFileSync("audit.log", "counted");
    return res.end(JSON.stringify({ tea: 3 }));
  }
  res.writeHead(404).end();
});`;

const serverOn = (port) => `const name = process.env.SHOP_NAME.toUpperCase();
require("node:http")
  .createServer((req, res) => (req.url === "/name" ? res.end(name) : res.writeHead(404).end()))
  .listen(${port}, "127.0.0.1");`;

const TOTAL = `const fs = require("node:fs");
async function main([file]) {
  if (!file) { console.error("usage: total FILE"); process.exit(2); }
  const prices = JSON.parse(fs.readFileSync(file, "utf8"));
  let total = 0;
  for (const name of fs.readFileSync(0, "utf8").split("\\n")) total += prices[name] ?? 0;
  fs.writeFileSync("total.out", String(total));
  console.log("total:", total);
}
if (require.main === module) main(process.argv.slice(2));
module.exports = { main };`;

const BY_ROLE = "SELECT name FROM staff WHERE role = $1";
const STAFF = `const pool = new (require("pg").Pool)();
const nameOf = async (role) => (await pool.query("${BY_ROLE}", [role])).rows[0].name;
module.exports = require("node:http").createServer(async (req, res) => {
  const [baker, clerk] = await Promise.all([nameOf("baker"), nameOf("clerk")]);
  res.end(baker + " bakes, " + clerk + " sells");
});`;

const PG = `class Client { query() { throw new Error("the driver was reached"); } }
class Pool extends require("node:events") { query(...parameters) { return new Client().query(...parameters); } }
module.exports = { Client, Pool };`;

const project = new Workspace({
  "package.json": "{}",
  ".env.example": "SHOP_NAME=Corner Shop\nUNUSED=1\n",
  "README.md": "    node total.js prices.json < order.txt\n",
  "prices.json": `{"tea":250,"bun":120}`,
  "order.txt": "tea\nbun\n",
  "api.js": API,
  "total.js": TOTAL,
  "staff.js": STAFF,
  "node_modules/pg/package.json": `{ "name": "pg", "main": "lib/index.js" }`,
  "node_modules/pg/lib/index.js": PG,
});

const pin = (name) => project.assayAside("pin", `${name}.js`, "--runs", "150");
const check = (name) => project.assay("check", `approvals/${name}.cases.js`);
const approved = (name) => project.read(`approvals/${name}.approved.txt`);

function approve(name) {
  expect(project.assay("approve", `approvals/${name}.cases.js`)).toMatchObject({ status: 0 });
}

function addScripts(name, scripts) {
  const file = `approvals/${name}.inputs.json`;
  const earlier = project.has(file) ? JSON.parse(project.read(file)).scripts : {};
  project.write({ [file]: JSON.stringify({ version: 3, scripts: { ...earlier, ...scripts } }) });
  check(name);
  approve(name);
}

/** Checks a module with one edit, which is then undone. */
function checkWith(name, from, to) {
  const source = project.read(`${name}.js`);
  project.edit(`${name}.js`, from, to);
  const checked = check(name);
  project.write({ [`${name}.js`]: source });
  return checked;
}

const failsWith = (text) => ({ status: 1, stdout: expect.stringContaining(text) });

describe("a server that is exported", () => {
  const NOTE = "Not pinned: what it logged";
  let pinned;
  beforeAll(async () => {
    pinned = await pin("api");
    approve("api");
    addScripts("api", { both: [["request('GET /prices')", "request('GET /stock')"]] });
  });

  test("is pinned by a request for each path that it names", () => {
    expect(pinned).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/GET \/prices .*\n +GET \/stock /),
    });
    expect(approved("api.prices")).toContain(
      '> request("GET /prices")\n200 OK\n  cache-control: max-age=60\n  x-frame-options: DENY\n{ tea: 250 }\n',
    );
    expect(approved("api.unknown")).toContain("404 Not Found\n");
  });

  test("has its logs left out, and the report says so", () => {
    expect(pinned.stdout).toContain("Not pinned: logs; headers of one transfer");
    expect(approved("api.prices")).not.toContain("handling");
    expect(checkWith("api", '"handling"', '"serving"')).toMatchObject({ status: 0 });
  });

  test("fails when it only logs what it used to send", () => {
    const body = "JSON.stringify({ tea: 250 })";
    const checked = checkWith("api", `res.end(${body})`, `res.end(console.log(${body}))`);
    expect(checked).toMatchObject(failsWith("- { tea: 250 }"));
    expect(checked.stdout).toContain(NOTE);
  });

  test("fails when it writes something else to a file, though the file is a log", () => {
    expect(checkWith("api", '"counted"', '"looked"')).toMatchObject(
      failsWith('+ fs.appendFile("audit.log", "looked")'),
    );
    expect(project.has("audit.log")).toBe(false);
  });

  test("shows a later response's headers as changes", () => {
    expect(approved("api.both")).toContain("200 OK\n  without cache-control\n{ tea: 3 }\n");
  });

  test("fails when a header is gone from every response", () => {
    expect(checkWith("api", 'res.setHeader("x-frame-options", "DENY");', "")).toMatchObject(
      failsWith("-   x-frame-options: DENY"),
    );
  });

  test.each(["etag", "last-modified"])("fails when it starts to set %s", (name) => {
    const deny = 'res.setHeader("x-frame-options", "DENY");';
    expect(checkWith("api", deny, `${deny} res.setHeader("${name}", "v1");`)).toMatchObject(
      failsWith(`+   ${name}: v1`),
    );
  });

  test("fails when a header is gone from a later response, which never listed it", () => {
    const send = "return res.end(JSON.stringify({ tea: 3 }))";
    expect(checkWith("api", send, `res.removeHeader("x-frame-options"); ${send}`)).toMatchObject(
      failsWith("+   without cache-control, x-frame-options"),
    );
  });
});

describe("a server that listens as it loads", () => {
  // While this holds the port, a real `listen` would fail, and a real request would be counted.
  let connections = 0;
  const holder = net.createServer((socket) => {
    connections++;
    socket.destroy();
  });
  let pinned;
  beforeAll(async () => {
    await once(holder.listen(0, "127.0.0.1"), "listening");
    project.write({ "server.js": serverOn(holder.address().port) });
    pinned = await pin("server");
    approve("server");
  });
  afterAll(() => holder.close());

  test("answers with no socket", () => {
    expect(pinned.status).toBe(0);
    expect(approved("server.name")).toContain('> request("GET /name")\n200 OK\n"CORNER SHOP"\n');
    expect(connections).toBe(0);
  });

  test("is given the variable that it needs from .env.example, and the report says so", () => {
    expect(project.read("approvals/server.cases.js")).toContain('env: { SHOP_NAME: "Corner Shop" }');
    expect(pinned.stdout).toContain("It reads SHOP_NAME, so see the env field in approvals/server.cases.js.");
  });

  test("passes when it is exported instead, and fails when its answer changes", () => {
    const source = project.read("server.js");
    const exported = source
      .replace('require("node:http")', "module.exports = $&")
      .replace(/\.listen\(.*/, "");
    expect(checkWith("server", source, exported)).toMatchObject({ status: 0 });
    expect(checkWith("server", "toUpperCase", "toLowerCase")).toMatchObject(failsWith('+ "corner shop"'));
  });
});

describe("a program behind require.main === module", () => {
  beforeAll(async () => {
    await pin("total");
    approve("total");
  });

  test("is run as its README shows, with a file and standard input", () => {
    expect(approved("total.run")).toMatch(
      /> run\(\["prices.json"\], \{ stdin: "tea\\nbun\\n", files: .*\nfs.writeFile\("total.out", "370"\)\ntotal: 370\nexit code 0\n/,
    );
    expect(approved("total.run")).toContain("> run([])\nstderr: usage: total FILE\nexit code 2\n");
  });

  test("reads the script's file, and not the one on the disk", () => {
    project.write({ "prices.json": `{"tea":1}` });
    expect(check("total")).toMatchObject({ status: 0 });
  });

  test("fails when what it prints changes, since that is no log", () => {
    expect(checkWith("total", '"total:"', '"sum:"')).toMatchObject(failsWith("+ sum: 370"));
  });

  test("fails when what it writes changes, and writes nothing to the disk", () => {
    expect(checkWith("total", "String(total)", "String(total / 100)")).toMatchObject(
      failsWith('+ fs.writeFile("total.out", "3.7")'),
    );
    expect(project.has("total.out")).toBe(false);
  });
});

describe("two queries that are under way at once", () => {
  const reply = (role, name, after) =>
    `reply('sql.select.staff()', Promise.resolve([{ name: '${name}' }]), { given: ['${role}'], after: ${after} })`;
  beforeAll(() => {
    project.write({
      "approvals/staff.cases.js": `const { calls } = require("golden-assay");
        module.exports = calls(require("../staff.js"), { edge: "http", databases: ["pg"] });`,
    });
    // The query that is made first has the reply that is listed last, and is answered last.
    addScripts("staff", { both: [[reply("clerk", "Cy", 1), reply("baker", "Bo", 5), "request('GET /')"]] });
  });

  test("keep their own answers", () => {
    expect(approved("staff.both")).toContain(
      `sql: ${BY_ROLE} -- ["baker"]\nsql: ${BY_ROLE} -- ["clerk"]\n200 OK\n"Bo bakes, Cy sells"\n`,
    );
  });

  test("fail when the code mixes up their answers", () => {
    expect(checkWith("staff", "[baker, clerk]", "[clerk, baker]")).toMatchObject(
      failsWith('+ "Cy bakes, Bo sells"'),
    );
  });
});

test.each([
  ["SET statement_timeout = 500", "500", "5"],
  ["SET LOCAL ROLE clerk", "clerk", "owner"],
  ["SHOW TABLES", "TABLES", "GRANTS"],
  ["SELECT 1 FROM information_schema.tables", "tables", "views"],
  ["SELECT current_setting('app.shop')", "shop", "till"],
  ["SELECT version(), name FROM staff", "name", "wage"],
])("%s is pinned like any other query", (query, from, to) => {
  project.write({
    "setting.js": `const pool = new (require("pg").Pool)();
      exports.ask = async () => { await pool.query("SELECT version()"); await pool.query(${JSON.stringify(query)}); };`,
    "approvals/setting.cases.js": `module.exports = require("golden-assay").calls(require("../setting.js"), { databases: ["pg"] });`,
  });
  addScripts("setting", { ask: [["ask()"]] });
  expect(approved("setting.ask")).not.toContain("sql: SELECT version()\n");
  expect(checkWith("setting", from, to)).toMatchObject(failsWith(`+ sql: ${query.replace(from, to)}`));
});

test("an uncaught error follows the response, whichever came first", () => {
  project.write({
    "late.js": `const fail = () => { throw new Error("late"); };
      module.exports = require("node:http").createServer((req, res) => { process.nextTick(fail); res.end("a"); });`,
    "approvals/late.cases.js": `module.exports = require("golden-assay").calls(require("../late.js"), { edge: "http" });`,
  });
  addScripts("late", { root: [["request('GET /')"]] });
  expect(approved("late.root")).toContain(`"a"\nuncaught Error: late\n`);
  expect(checkWith("late", "process.nextTick(fail)", "setImmediate(setImmediate, fail)").status).toBe(0);
  expect(checkWith("late", "process.nextTick(fail);", "")).toMatchObject(failsWith("- uncaught Error: late"));
});

describe("a path that fails at first", () => {
  const GUARDED = `const pool = new (require("pg").Pool)();
module.exports = require("node:http").createServer(async (req, res) => {
  if (req.headers["x-api-key"] !== process.env.API_KEY) return res.writeHead(401).end();
  if (req.url !== "/chef") return res.writeHead(404).end();
  res.end((await pool.query("SELECT name FROM staff LIMIT 1")).rows[0].name.toUpperCase());
});`;

  test("is found behind a key, and given a row", async () => {
    project.write({ "guarded.js": GUARDED });
    expect((await pin("guarded")).stdout).toMatch(/Pinned:\n {2}GET \/chef/);
    approve("guarded");
    expect(approved("guarded.chef")).toMatch(/200 OK\n"[A-Z ]+"\n/);
    expect(approved("guarded.chef")).toContain("401 Unauthorized");
    expect(checkWith("guarded", "toUpperCase", "toLowerCase").status).toBe(1);
  });
});

test("diff says that it did not compare a service's logs, and still finds another response", () => {
  const repository = new Repository({ "api.js": API }).edit("api.js", "handling", "serving");
  expect(repository.assay("diff", "--runs", "50")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("not compared: logs;"),
  });
  expect(repository.edit("api.js", "tea: 3", "tea: 4").assay("diff", "--runs", "50").status).toBe(1);
});

test("diff lets a service become a function that makes one, but only if the project itself starts it", () => {
  const start = (api) => `${api}.listen(3000, "127.0.0.1");`;
  const factory = { "api.js": API.replace("module.exports =", "exports.makeApi = ({ stock }) =>") };
  const inner = new Repository({ "api.js": API, "main.js": start(`require("./api")`) });
  inner.write({ ...factory, "main.js": start(`require("./api").makeApi({})`) });
  expect(inner.json("diff", "--runs", "20")).toMatchObject({ status: 0, problems: [] });
  expect(new Repository({ "api.js": API }).write(factory).assay("diff", "--runs", "20").status).toBe(2);
});

test("a service that exits as it starts is reported with what it said", () => {
  project.write({
    "broken.js": `console.error("no price list"); process.exit(1);`,
    "approvals/broken.cases.js": `module.exports = require("golden-assay").calls(require("../broken.js"), { edge: "http" });`,
  });
  expect(check("broken").stdout).toMatch(/process.exit as it loaded\n.*no price list/);
});
