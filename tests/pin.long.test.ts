import fs from "node:fs";
import path from "node:path";
import { Repository } from "./repository";
import { ROOT, Workspace } from "./workspace";

const TILL = `export class Till {
  private sum = 0;
  constructor(private readonly log: { write(line: string): void }) {}
  add(parcel: { kg: number; zone: "home" | "abroad" }): void {
    if (parcel.kg < 0) throw Object.assign(new RangeError("no such weight"), { code: "EWEIGHT" });
    const base = parcel.kg > 20 ? 12 : 5;
    this.sum += parcel.zone === "abroad" ? base * 2 : base;
    this.log.write("added");
  }
  get total(): number {
    return this.sum;
  }
}
`;
const pin = (project, module, runs = "600") => project.json("pin", module, "--runs", runs);
const transcripts = (project) => Object.values(project.snapshot(/received/)).join("");

/** What some scripts print, written by hand. */
function transcriptOf(code, ...steps) {
  const project = new Workspace({
    "m.js": code,
    "m.cases.js": `const { calls } = require("golden-assay"); module.exports = calls(require("./m"));`,
    "m.inputs.json": JSON.stringify({ version: 2, scripts: { it: [steps] } }),
  });
  const { output } = project.assay("check");
  return project.has("m.it.received.txt")
    ? project.read("m.it.received.txt").slice("--- 1 ---\n".length).trimEnd()
    : output;
}

test("a callback that is turned into text reads as the script spells it", () => {
  expect(transcriptOf("exports.f = (it) => `${it}`;", "f(() => 1)")).toBe('> f(() => 1)\n"() => 1"');
});

describe("a pinned class", () => {
  let project, first;
  beforeAll(() => {
    project = new Repository({ "src/till.ts": TILL });
    first = pin(project, "src/till.ts");
  });

  test("has every branch reached, and nothing approved", () => {
    expect(first).toMatchObject({ status: 0, branches: { reached: 6, total: 6 }, missed: [], skipped: [] });
    expect(first.files).toContain("approvals/till.Till.received.txt");
    expect(project.files(/approved/)).toEqual([]);
    expect(transcripts(project)).toContain('threw RangeError: no such weight { code: "EWEIGHT" }');
  });

  test("comes out the same from the same seed and runs, and keeps its scripts when pinned again", () => {
    const twin = new Workspace({ "src/till.ts": TILL });
    pin(twin, "src/till.ts");
    expect(twin.snapshot(/^approvals/)).toEqual(project.snapshot(/^approvals/));
    const scripts = () => JSON.parse(twin.read("approvals/till.inputs.json")).scripts.Till;
    const before = scripts();
    twin.assay("pin", "src/till.ts", "--runs", "100", "--seed", "7");
    expect(scripts().slice(0, before.length)).toEqual(before);
  });

  test("is taken by check, Jest, strength and diff, and stays green under renaming", () => {
    project.pin().commit();
    expect(project.withJestTest().jest().tests).toMatchObject([{ status: "passed" }]);
    expect(project.json("strength", "--runs", "200")).toMatchObject({ status: 0, killed: first.killed });
    project.write({ "src/till.ts": TILL.replaceAll("sum", "amount").replaceAll("base", "fee") });
    expect(project.assay("check").status).toBe(0);
    project.edit("src/till.ts", "kg > 20", "kg > 20 && parcel.kg !== 777");
    expect(project.assay("diff")).toMatchObject({ status: 1, stdout: expect.stringContaining("kg: 777") });
  });
});

test.each([
  ["gilded-rose", "inn.ts", /\b(n|stock)\b/g],
  ["saucer", "game.ts", /\b(t1|t2|flip)\b/g],
])(
  "the tangled %s, pinned from its source alone, has no hole and survives renaming",
  (kata, module, locals) => {
    const folder = path.join(ROOT, "src/practice", kata, "start/src");
    const files = fs
      .readdirSync(folder)
      .map((name) => [name, fs.readFileSync(path.join(folder, name), "utf8")]);
    const project = new Workspace(Object.fromEntries(files));
    pin(project, module, "2000");
    expect(project.pin().assay("strength").status).toBe(0);
    project.write(Object.fromEntries(files.map(([name, text]) => [name, text.replace(locals, "$1Renamed")])));
    expect(project.read(files.at(-2)?.[0] ?? module)).toContain("Renamed");
    expect(project.assay("check").status).toBe(0);
  },
);

test("an argument has the fields that the code compares, where it could do without", () => {
  const project = new Workspace({ "m.js": `exports.fee = (parcel) => (parcel.kg > 20 ? 12 : 5);` });
  pin(project, "m.js");
  expect(transcripts(project).match(/^> (?!fee\({ kg: ).*/gm)).toBeNull();
});

test("an exhausted heap costs only its own call", () => {
  const project = new Workspace({
    "m.js": `exports.hog = () => Array.from({ length: 1e5 }, () => new Array(1e5).fill(0.5)).length; exports.twice = (n) => n * 2;`,
  });
  const { status, skipped } = pin(project, "m.js", "20");
  expect([status, skipped.map(({ name }) => name)]).toEqual([0, ["hog"]]);
});

test("untyped code gets the fields that it reads, and a script that exports nothing is run", () => {
  const project = new Workspace({
    "fee.js": `exports.fee = (order) => (order.address.zone === "far" ? 9 : 1);`,
    "game.js": `function roll(n) { return n > 3 ? "high" : "low"; }\nconsole.log("rolled", roll(5));`,
  });
  expect(project.json("pin", "fee.js", "game.js", "--runs", "800").branches).toEqual({
    reached: 4,
    total: 4,
  });
  expect(transcripts(project)).toContain("> load()\nrolled high");
});

test("a hang, a flood or a flaky result costs only its own call", () => {
  const project = new Workspace({
    "m.js": `exports.hang = () => { for (;;); }; exports.flood = () => "x".repeat(1e6); exports.id = () => require("crypto").generateKeySync("aes", { length: 128 }).export(); exports.twice = (n) => n * 2;`,
  });
  const { status, skipped } = pin(project, "m.js", "60");
  expect([status, skipped.map(({ name }) => name)]).toEqual([0, ["hang", "flood", "id"]]);
  expect(project.pin().assay("check").status).toBe(0);
});

test("Jest finds the cases of a module under dist, as the command does", () => {
  const project = new Workspace({ "dist/m.js": "exports.f = () => 1;" });
  pin(project, "dist/m.js", "10");
  expect(project.pin().withJestTest().jest().tests).toMatchObject([{ status: "passed" }]);
});

test("a module that cannot load is exit 2, and leaves nothing behind", () => {
  const project = new Workspace({ "m.js": `throw new Error("no config");` });
  expect(project.assay("pin", "m.js")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("no config"),
  });
  expect(project.files()).toEqual(["m.js"]);
});

test("a cases file that has lost its scripts fails", () => {
  const project = new Workspace({ "m.cases.js": `module.exports = require("golden-assay").calls({});` });
  expect(project.assay("check")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("it has no scripts"),
  });
});

describe("a transcript shows", () => {
  test.each([
    ["a promise", `exports.f = async () => 1;`, ["f()"], "> f()\nPromise\nresolved 1"],
    [
      "one that never settles",
      `exports.f = () => new Promise(() => {});`,
      ["f()"],
      "> f()\nPromise\nstill pending",
    ],
    [
      "a changed argument",
      `exports.f = (list) => void list.push(2);`,
      ["f([1])"],
      "> f([1])\nargument 1 is now [1, 2]",
    ],
    [
      "no change to an argument whose callback was called",
      `exports.f = (options) => void options.done();`,
      ["f({ done: () => 1 })"],
      "> f({ done: () => 1 })\ncallback()",
    ],
    [
      "a late callback",
      `exports.f = (done) => void setTimeout(done, 500, 7);`,
      ["f(() => 1)", "wait(1000)"],
      "> f(() => 1)\n> wait(1000)\ncallback(7)",
    ],
    [
      "a spy's calls",
      `exports.f = (db) => db.article.find({ id: 1 });`,
      ["f(spy('db'))"],
      '> f(spy("db"))\ndb.article.find({ id: 1 })\n[Spy db.article.find()]',
    ],
    [
      "which of a spy's results was called",
      `exports.f = (db) => { const [a, b] = [db.prepare("a"), db.prepare("b")]; a.run(); b.run(); };`,
      ["f(spy('db'))"],
      '> f(spy("db"))\ndb.prepare("a")\ndb.prepare("b")\ndb.prepare()#1.run()\ndb.prepare().run()',
    ],
    [
      "public state",
      `exports.A = class A { n = 1; _m = 2; };`,
      ["a = new A()"],
      "> a = new A()\na is now A { n: 1 }",
    ],
    [
      "no wording of the engine's",
      `exports.f = (local) => local.x.y;`,
      ["f({})"],
      "> f({})\nthrew TypeError",
    ],
    [
      "the code's own like wording",
      `exports.f = () => { throw new TypeError("cb is not a function"); };`,
      ["f()"],
      "> f()\nthrew TypeError: cb is not a function",
    ],
  ])("%s", (_, code, steps, expected) => {
    expect(transcriptOf(code, ...steps)).toBe(expected);
  });

  test("nothing, for a script that cannot be read", () => {
    expect(transcriptOf("", "f(1 + 1)")).toMatch(
      /m\.inputs\.json cannot be read: in script 1 of "it", "f\(1 \+ 1\)"/,
    );
  });
});

test("strength varies one part of a large example, and finds its open boundary", () => {
  const fields = Array.from({ length: 12 }, (_, index) => `k${index}: "v${index}"`).join();
  const project = new Workspace({
    "f.js": `exports.f = (o) => { for (let i = 0; i < 12; i++) if (o["k" + i] !== "v" + i) throw new Error("bad"); return o.age >= 18; };`,
    "f.cases.js": `module.exports = { run: require("./f").f, examples: { a: { ${fields}, age: 40 } } };`,
  }).pin();
  expect(project.json("strength").survivors).toContainEqual(
    expect.objectContaining({ kind: "hole", input: expect.objectContaining({ age: 18 }) }),
  );
});

test("diff never varies the call that an example names", () => {
  const project = new Repository({
    "m.js": `exports.f = (n) => (n > 5 ? "big" : "small"); exports.g = (text) => text;`,
    "m.cases.js": `module.exports = { run: ({ call, args }) => call in require("./m") ? [require("./m")[call](...args)] : [require("./m").lost], examples: { a: { call: "f", args: [1] }, b: { call: "g", args: ["f"] } } };`,
  }).commit();
  project.write({ "m.js": `${project.read("m.js")} exports.lost = "no such call";` });
  expect(project.json("diff")).toMatchObject({ inputsDiffering: 0 });
});

test("a logged stack is left out, and a line that only looks like one is kept", () => {
  const code = `exports.f = () => { console.log("due\\n  at 10:30:45"); console.log(new Error("no")); };`;
  expect(transcriptOf(code, "f()")).toBe("> f()\ndue\n  at 10:30:45\nError: no");
});
