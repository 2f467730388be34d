import { Repository } from "./repository";
import { casesFile, Workspace } from "./workspace";

const BOMB = `throw new Error("the real module was loaded");`;
const ARTICLES = `export async function removeArticle(id, user) {
  const article = await db.article.find({ id });
  if (!article) return "gone";
  if (article.owner !== user) throw new Error("not yours");
  await db.article.remove({ id });
  return "removed";
}`;

function textOf(files) {
  const project = new Workspace(files);
  const { output } = project.assay("check");
  return Object.values(project.snapshot(/received/)).join("") || output;
}

describe("mock replaces", () => {
  const FIELDS = `run: (input) => removeArticle(input.id, input.user), examples: { own: { id: 1, user: 7, row: { owner: 7 } } },
    mock: { "./db": (input) => ({ db: spy("db", { article: { find: async () => input.row } }) }) }`;
  const cases = casesFile(
    FIELDS,
    `import { spy } from "golden-assay"; import { removeArticle } from "./articles.js";`,
  );

  test.each([
    ["TypeScript", { "articles.ts": `import { db } from "./db";\n${ARTICLES}` }],
    [
      "an ES module",
      { "package.json": `{ "type": "module" }`, "articles.js": `import { db } from "./db.js";\n${ARTICLES}` },
    ],
    [
      "CommonJS",
      {
        "articles.js": `const { db } = require("./db");\n${ARTICLES.replace("export ", "exports.removeArticle = ")}`,
      },
    ],
  ])("a module that %s imports", (_, files) => {
    expect(textOf({ ...files, "db.js": BOMB, "a.cases.ts": cases })).toBe(
      "db.article.find({ id: 1 })\ndb.article.remove({ id: 1 })\nremoved",
    );
  });

  test("a module under Jest too, and diff varies its replies", () => {
    const project = new Repository({
      "articles.ts": `import { db } from "./db";\n${ARTICLES}`,
      "db.js": BOMB,
      "a.cases.ts": cases,
      "all.test.js": `require("golden-assay/jest").testCases(__dirname);`,
    }).pin();
    expect(project.jest().tests).toMatchObject([{ status: "passed" }]);
    expect(project.edit("articles.ts", "!== user", "> user").assay("diff").status).toBe(1);
  });

  test("a package, one that is not installed, and one of Node's, inside packages too", () => {
    const text = textOf({
      "node_modules/pay/index.js": BOMB,
      "node_modules/who/index.js": `module.exports = () => require("os").hostname();`,
      "m.mjs": `import pay from "pay"; import * as mail from "mail"; import who from "who"; import { Pool } from "pg";
        const pool = new Pool(); export const f = () => { pay(3); mail.send(who()); pool.query("x"); return ""; };`,
      "m.cases.mjs": `import { spy } from "golden-assay"; import { f } from "./m.mjs"; const mock = { pay: () => spy("pay"), mail: () => spy("mail"), pg: () => spy("pg"), "node:os": (hostname) => ({ hostname: () => hostname }) };
        export default { run: f, mock, examples: { a: "ship", b: "shore" } };`,
    });
    expect(text).toBe(
      ["ship", "shore"].map((name) => `pay(3)\nmail.send("${name}")\npg.Pool().query("x")\n`).join(""),
    );
  });

  test("a module whose data the code needs as it loads, and shares variables and classes with run", () => {
    const text = textOf({
      "config.js": BOMB,
      "errors.js": "exports.Gone = class Gone extends Error {};",
      "m.js": `const { zones, send } = require("./config"); const all = [...zones];
        exports.f = () => { try { send(all); } catch (error) { return error instanceof require("./errors").Gone; } };`,
      "m.cases.js": `const { f } = require("./m"); const { Gone } = require("./errors"); const sent = [];
        module.exports = { run: () => [f(), sent], examples: { a: ["moon"] }, mock: { "./config": (zones) => ({ zones, send(it) { sent.push(...it); throw new Gone(); } }) } };`,
    });
    expect(text.replace(/\s/g, "")).toBe('[true,["moon",],]');
  });
});

test.each([
  ["a path that leads nowhere", `{ "./lost": () => ({}) }`, /mock names "\.\/lost"/],
  ["a computed name", `{ ["./d" + "b"]: () => ({}) }`, /write each as a plain string/],
  ["a function that gives nothing", `{ "./db": () => {} }`, /must return the module's exports/],
])("%s in mock is an error, and the real module is not loaded", (_, mock, said) => {
  const project = new Workspace({
    "db.js": BOMB,
    "m.cases.js": `require("./db"); module.exports = { run: String, examples: { a: 1 }, mock: ${mock} };`,
  });
  const { status, output } = project.assay("check");
  expect([status, output]).toEqual([2, expect.stringMatching(said)]);
  expect(output).not.toContain("real module");
});

describe("pin", () => {
  const DB = `const net = require("net"); const ask = () => new Promise((done, fail) => net.connect(1, "127.0.0.1", done).on("error", fail));
    exports.db = { article: { find: ask, remove: ask } };`;
  const project = () =>
    new Workspace({
      "db.js": DB,
      "articles.js": `const { db } = require("./db");\n${ARTICLES.replace("export ", "exports.removeArticle = ").replace("await db.article.remove({ id });", `try { $& } catch { return "later"; }`)}`,
    });

  test("names the module to mock", () => {
    expect(project().assay("pin", "articles.js", "--runs", "30").stdout).toContain(
      "assay pin articles.js --mock ./db.js",
    );
  });

  test("--mock searches the replies, rejections included", () => {
    const mocked = project().write({ "db.js": BOMB });
    expect(mocked.json("pin", "articles.js", "--mock", "./db.js", "--runs", "1500")).toMatchObject({
      branches: { reached: 4, total: 4 },
      missed: [],
    });
    expect(mocked.read("approvals/articles.removeArticle.received.txt")).toMatch(
      /Promise\.reject[^]*resolved "later"/,
    );
    expect(mocked.pin().assay("check").status).toBe(0);
  });
});
