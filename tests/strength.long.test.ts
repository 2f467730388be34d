import fs from "node:fs";
import path from "node:path";
import { casesFile, ROOT, Workspace } from "./workspace";

const project = (code, fields, more = {}) =>
  new Workspace({
    "f.ts": code,
    "f.cases.ts": casesFile(`run: (input) => f(input), ${fields}`, `import { f } from "./f";`),
    ...more,
  }).pin();
const changesIn = ({ survivors }, kind) =>
  survivors
    .filter((each) => each.kind === kind)
    .map(({ original, replacement, input }) => [original, replacement, input]);

test("nested ifs with only a 30-day master have boundary holes, which --keep and approve close", () => {
  const stock = JSON.parse(new Workspace().assay("kata", "gilded-rose", "--format", "json").stdout).days[0]
    .items;
  const inn = project(
    fs.readFileSync(path.join(ROOT, "src/practice/gilded-rose/start/src/inn.ts"), "utf8") +
      `export const f = (stock) => Array.from({ length: 30 }, () => (endOfDay(stock), JSON.stringify(stock))).join("\\n");`,
    `examples: { "30-days": ${JSON.stringify(stock)} }`,
    { "all.test.ts": `require("golden-assay/jest").testCases(__dirname);` },
  );
  const source = inn.read("f.ts");
  const first = inn.json("strength", "--keep");
  expect(first.status).toBe(1);
  expect(changesIn(first, "hole")).toContainEqual([
    "50",
    "49",
    [expect.objectContaining({ name: expect.stringMatching(/^Backstage/) })],
  ]);
  expect(inn.read("f.ts")).toBe(source);

  expect(inn.assay("approve", "f.found").stdout).toBe("approved f.found.approved.txt\n");
  const second = inn.json("strength");
  expect([second.status, changesIn(second, "hole")]).toEqual([0, []]);
  expect(inn.jest().tests).toMatchObject([
    { title: "f.30-days", status: "passed" },
    { title: "f.found", status: "passed" },
  ]);
});

test("the report tells holes, unreached code and harmless survivors apart", () => {
  const code = `const LIMIT = 20;
export const f = (kg: number) => Math.abs(kg > LIMIT ? 12 : -5);
export function unused() {
  return "<b>";
}`;
  const shop = project(code, "examples: { light: 1, heavy: 30 }, inputs: (fc) => fc.nat(50)");
  const result = shop.json("strength", "--html", "page.html");
  expect(changesIn(result, "hole")).toEqual([
    ["20", "21", 21],
    ["20", "19", 20],
    ["kg > LIMIT", "kg >= LIMIT", 20],
  ]);
  expect(changesIn(result, "survivor")).toEqual([["-5", "5", null]]);
  expect(changesIn(result, "unreached").length).toBeGreaterThan(0);
  expect(result.survivors[0]).toMatchObject({ file: "f.ts", line: 1 });
  expect(result.killed).toBe(result.mutants - result.survivors.length);
  expect(shop.assay("strength").stdout).toMatch(
    /^Holes[^]*f.ts:1 {2}shown by f with 21\n[^]*no case reaches\n {2}f.ts:4\n\nSurvivors[^]*assay strength --keep\n$/,
  );
  expect(shop.read("page.html")).toMatch(
    /Hole:<\/b> const LIMIT = <del>20<\/del>[^]*"unreached".*&#60;b&#62;/,
  );
});

test.each([
  ["a loop", "export const f = (n) => { let i = 0; while (i < n) try { i++; } catch {} return i; };"],
  [
    "a loop after an await",
    "export const f = async (n) => { await 0; let i = 0; while (i < n) i++; return i; };",
  ],
  ["a loop at load", "let i = 0; while (i < 3) i++; export const f = () => i;"],
  ["a promise that never settles", "export const f = (n) => new Promise((done) => { done(n); });"],
])("an endless mutant is killed without waiting for the time limit: %s", (_, code) => {
  const result = project(code, "examples: { it: 3 }").json("strength", "--timeout", "86400", "--runs", "0");
  expect(result.survivors.filter(({ original }) => /\+\+|done/.test(original))).toEqual([]);
  expect(result.killed).toBeGreaterThan(2);
});

const FEE = "function fee(kg) { return kg > 20 ? 12 : 5; }";

test.each([
  [
    "a counter in a global",
    `if (typeof depth === "undefined") depth = 0; exports.f = (kg) => { depth++; const r = depth + fee(kg); depth--; return r; }; ${FEE}`,
  ],
  [
    "a counter in a package",
    `const s = require("state"); exports.f = (kg) => { s.depth++; const r = s.depth + fee(kg); s.depth--; return r; }; ${FEE}`,
  ],
  ["a function that is defined once, on a global", `exports.f = globalThis.fee = globalThis.fee || ${FEE};`],
])("what mutants leave behind hides no hole: %s", (_, code) => {
  const files = { "f.js": code, "node_modules/state/index.js": "exports.depth = 0;" };
  const cases = { "f.cases.js": `module.exports = { run: require("./f").f, examples: { a: 1, b: 30 } };` };
  expect(changesIn(new Workspace({ ...files, ...cases }).pin().json("strength"), "hole")).toContainEqual([
    "kg > 20",
    "kg >= 20",
    20,
  ]);
});

test.each([
  ["(n) => { if (n > 5) console.log('big'); }", /crashed, gave no output/],
  ["(n) => { if (n !== 6) throw new Error(); return n > 5; }", /threw on the unchanged code/],
])("it says when generated inputs prove little: %s", (body, note) => {
  expect(project(`export const f = ${body};`, "examples: { it: 6 }").assay("strength").stdout).toMatch(note);
});

test("a mutant of data that the examples are made of is killed", () => {
  const cases = casesFile("run: String, examples: { it: SIZE }", `import { SIZE } from "./f";`);
  expect(
    new Workspace({ "f.ts": "export const SIZE = 4;", "f.cases.ts": cases }).pin().json("strength"),
  ).toMatchObject({ mutants: 2, killed: 2 });
});

test("inputs are drawn from the unchanged code, whichever runner first opens the cases file", () => {
  const constants = Array.from({ length: 6 }, (_, index) => `export const RATE_${index} = ${index + 2};`);
  const code = `${constants.join("\n")}\nexport const ZONES = ["home", "abroad"];\nexport const f = (zone) => zone === "abroad" ? 2 : 1;`;
  const cases = casesFile(
    `run: f, examples: { it: "home" }, inputs: (fc) => fc.constantFrom(...ZONES)`,
    `import { f, ZONES } from "./f";`,
  );
  const result = new Workspace({ "f.ts": code, "f.cases.ts": cases }).pin().json("strength");
  expect([result.status, new Set(changesIn(result, "hole").map(([, , input]) => input))]).toEqual([
    1,
    new Set(["abroad"]),
  ]);
});

test("cases files, tests and packages are spared, and TextTest suites are listed", () => {
  const files = {
    "helper.test.js": "exports.one = 1;",
    "node_modules/two/index.js": "module.exports = 2;",
    "tt/config.a": "executable:node\ninterpreter:",
    "tt/testsuite.a": "T",
    "tt/T/options.a": "",
  };
  const result = project(
    `require("./helper.test"), require("two"); export function f() {}`,
    "examples: { it: 1 }, scrub: [], seed: 5",
    { ...files, "f.cases.ts": casesFile("run: () => 3, examples: { it: 1 }", `import "./f";`) },
  ).json("strength");
  expect(result).toMatchObject({ mutants: 1, notMeasured: ["tt/config.a (a TextTest suite)"] });
});

test("--min fails a low share even with no hole", () => {
  const shop = project("export const f = () => 1; export const unused = () => 2;", "examples: { it: 1 }");
  expect(["50", "50.1"].map((min) => shop.assay("strength", "--min", min).status)).toEqual([0, 1]);
});

test.each([
  [
    "are not green",
    () => project("export const f = () => 1;", "examples: { it: 1 }").edit("f.ts", "1", "2"),
    /only when the cases are green[^]*changed f.it/,
  ],
  [
    "are unstable",
    () =>
      project(
        `const fs = require("fs"); export const f = () => (fs.appendFileSync("runs", "x"), Math.max(2, fs.readFileSync("runs").length));`,
        "examples: { it: 1 }",
      ),
    /f.it is unstable/,
  ],
  [
    "load no code",
    () => new Workspace({ "f.cases.ts": casesFile("run: String, examples: { it: 1 }") }).pin(),
    /nothing to mutate/,
  ],
])("it refuses to start when the cases %s", (_, create, cause) => {
  expect(create().assay("strength")).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
});

describe("kept inputs", () => {
  const shop = () => project("export const f = (n) => n > 20;", "examples: { low: 1, high: 30 }");

  test("version 1 opens, as written or as Windows saves it, and --keep adds to it", () => {
    const kept = shop()
      .write({ "f.inputs.json": Buffer.from(`\ufeff{ "version": 1,\r\n"inputs": [7] }`, "utf16le") })
      .pin();
    expect(kept.read("f.found.approved.txt")).toBe("--- 7 ---\nfalse\n\n");
    kept.assay("strength", "--keep");
    expect(JSON.parse(kept.read("f.inputs.json"))).toEqual({ version: 1, inputs: [7, 20, 21] });
  });

  test.each(["", "{", "[]", `{"version":2,"inputs":[]}`, `{"version":1,"inputs":[],"note":1}`])(
    "the damaged file %p is an error, and nothing is lost",
    (text) => {
      const kept = shop().write({ "f.inputs.json": text, "f.found.approved.txt": "mine" });
      for (const words of [["check"], ["strength", "--keep"], ["approve", "--prune"]]) {
        expect(kept.assay(...words)).toMatchObject({
          status: 2,
          output: expect.stringMatching(/f.inputs.json cannot be read/),
        });
      }
      expect([kept.read("f.inputs.json"), kept.read("f.found.approved.txt")]).toEqual([text, "mine"]);
    },
  );
});

test("shards share out the mutants, and together find what one run finds", () => {
  const fee = project(
    "export const f = (kg: number) => (kg > 20 ? kg * 2 : 5);",
    "examples: { a: 1, b: 30 }",
  );
  const [whole, ...shards] = [[], ...[1, 2, 3].map((index) => ["--shard", `${index}/3`])].map((flags) =>
    fee.json("strength", ...flags),
  );
  const sorted = (survivors) => survivors.map((each) => JSON.stringify(each)).sort();
  expect(shards.every(({ mutants }) => mutants > 0 && mutants < whole.mutants)).toBe(true);
  expect(shards.reduce((sum, { mutants }) => sum + mutants, 0)).toBe(whole.mutants);
  expect(sorted(shards.flatMap(({ survivors }) => survivors))).toEqual(sorted(whole.survivors));
});
