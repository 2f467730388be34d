import path from "node:path";
import { Repository } from "./repository";
import { ROOT, Workspace } from "./workspace";

const MONEY = `exports.Money = class Money { #cents; constructor(cents) { this.#cents = cents; } format() { return this.#cents / 100 + " EUR"; } };
exports.bill = (count) => ({ id: "b7", total: new exports.Money(250 * count) });`;
const CONFIG = `import { printer, scrubFields } from "golden-assay";
import { Money } from "./money.js";
export default { printers: [printer(Money, (money: any) => money.format())], scrub: [scrubFields("id")], env: { SHOP: "Corner" } };`;
const BILL = '{\n  "id": <id_1>,\n  "total": 5 EUR,\n}\n';
const cases = (fields) => `module.exports = require("golden-assay").cases({ ${fields} });`;
const BILLS = cases(`run: require("./money").bill, examples: { two: 2 }`);

describe("a config", () => {
  const configured = (files) =>
    new Workspace({ "package.json": "{}", "money.js": MONEY, "assay.config.ts": CONFIG, ...files });

  test("gives its printers, scrubbers and variables to cases and transcripts", () => {
    const project = configured({
      "bill.cases.js": BILLS,
      "shop.cases.js": `const name = process.env.SHOP;\n${cases("run: () => name, examples: { it: 1 }")}`,
      "money.cases.js": `module.exports = require("golden-assay").calls(require("./money"));`,
      "money.inputs.json": JSON.stringify({ version: 3, scripts: { bill: [["bill(2)"]] } }),
    }).pin();
    expect(project.snapshot(/approved/)).toEqual({
      "bill.two.approved.txt": BILL,
      "shop.it.approved.txt": "Corner",
      "money.bill.approved.txt": expect.stringContaining("{ id: <id_1>, total: 5 EUR }"),
    });
    expect(project.edit("money.js", "250", "251").assay("check").status).toBe(1);
  });

  test.each([
    [
      "jest",
      `require("golden-assay/jest").testCases(__dirname); test("t", () => expect(bill(2)).toMatchApproved());`,
    ],
    [
      "nodeTest",
      `const ours = require("golden-assay/node"); ours.testCases(__dirname); require("node:test")("t", (t) => ours.assertApproved(t, bill(2)));`,
    ],
  ])("is read alike under %s", (runner, body) => {
    const masters = { "bill.two.approved.txt": BILL, "a.test.t.approved.txt": BILL };
    const project = configured({
      ...masters,
      "bill.cases.js": BILLS,
      "a.test.js": `const { bill } = require("./money");\n${body}`,
    });
    expect(
      project[runner]().tests.map(({ status, failureMessages }) => failureMessages?.[0] ?? status),
    ).toEqual(["passed", "passed"]);
  });

  test.each([
    ["{ scrubs: [] }", /assay.config.js: the config has no field "scrubs". Did you mean "scrub"\?/],
    ["{ tolerance: 0.1 }", /tolerance must be like/],
    [
      "{ printers: [{ test: () => true, print() { throw new Error('no ink'); } }] }",
      /a printer failed: no ink/,
    ],
  ])("%s is a crash, with nothing to approve", (config, reason) => {
    const project = new Workspace({
      "money.js": MONEY,
      "bill.cases.js": BILLS,
      "assay.config.js": `module.exports = ${config};`,
    });
    expect(project.json("check").cases).toMatchObject([
      { verdict: "crashed", reason: expect.stringMatching(reason) },
    ]);
    expect(project.files(/received/)).toEqual([]);
  });
});

test("a tolerance is never silent, and holds in check, diff and strength", () => {
  const project = new Repository({
    "f.js": "exports.f = (n) => n * 2 + 0.0001;",
    "f.cases.js": cases(
      `run: require("./f").f, examples: { one: 1.5 }, inputs: (fc) => fc.nat(3), tolerance: { numbers: 0.001 }`,
    ),
  })
    .pin()
    .commit();
  expect(project.json("strength").survivors).toContainEqual(
    expect.objectContaining({ replacement: "n * 2 - 0.0001" }),
  );
  project.edit("f.js", "0.0001", "0.0005");
  expect(project.assay("check")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/only within the tolerance.\n {2}f.one/),
  });
  expect(project.assay("diff")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("differed only within the tolerance"),
  });
  project.edit("f.js", "0.0005", "0.002");
  expect([project.assay("check").status, project.assay("diff").status]).toEqual([1, 1]);
});

test("each variant has its masters, and another's are no orphans", () => {
  const project = new Workspace({
    "a.cases.js": cases(`run: () => "x", examples: { it: 1 }, variant: () => "blue"`),
    "a.gone@red.approved.txt": "",
  });
  project.pin().edit("a.cases.js", "blue", "red");
  expect(project.verdicts()).toEqual({ "a.it@red": "new", "a.gone@red": "orphaned" });
  project.assay("approve", "--all", "--prune");
  expect(project.files(/approved/)).toEqual(["a.it@blue.approved.txt", "a.it@red.approved.txt"]);
});

describe("a master whose extension is json", () => {
  const VALUE = `({ b: [1, NaN, "NaN"], a: undefined, id: 7, tags: new Set(["x"]), by: new Map([[1, 2]]) })`;
  const file =
    cases(`extension: "json", scrub: [require("golden-assay").scrubFields("id")], examples: { value: 0, fault: 1 }, combinations: { grid: { n: [1] } },
    run: (n) => { if (n === 1) throw new RangeError("no"); return n.n ? { n: n.n } : ${VALUE}; }`);

  test("is valid JSON, and loses nothing", () => {
    const project = new Workspace({ "a.cases.js": file }).pin();
    expect(
      ["value", "fault", "grid"].map((name) => JSON.parse(project.read(`a.${name}.approved.json`))),
    ).toEqual([
      {
        a: { $js: "undefined" },
        b: [1, { $js: "NaN" }, "NaN"],
        by: { $class: "Map", $items: [[1, 2]] },
        id: "<id_1>",
        tags: { $class: "Set", $items: ["x"] },
      },
      { $threw: "RangeError: no" },
      [{ input: { n: 1 }, output: { n: 1 } }],
    ]);
  });

  test("goes through --upgrade, unless it has really changed", () => {
    const project = new Workspace({
      "a.cases.js": cases(`extension: "json", run: (n) => ({ n }), examples: { same: 1, other: 2 }`),
      "a.same.approved.json": '{\n  "n": 1,\n}\n',
      "a.other.approved.json": '{\n  "n": 1,\n}\n',
    });
    project.assay("approve", "--upgrade");
    expect(project.verdicts()).toEqual({ "a.same": "same", "a.other": "changed" });
  });
});

describe("an inline match", () => {
  const BODY = `
  test("t", (t) => {
    MATCH({ total: 12 });
    MATCH("a \`b\` \${c} \\\\");
  });
`;
  const matching = (call) =>
    BODY.replace(/MATCH\((.*)\);/g, (_, value) => call(value)).replaceAll("\n", "\r\n");
  const EXPECTING = matching((value) => `expect(${value}).toMatchApprovedInline();`);

  test.each([
    ["jest", "a.test.ts", `import "golden-assay/jest";\r\ninterface A {\r\n}${EXPECTING}`],
    [
      "vitest",
      "a.test.ts",
      `import "golden-assay/vitest";\r\nimport { expect, test } from "vitest";\r\ninterface A {\r\n}${EXPECTING}`,
    ],
    [
      "nodeTest",
      "a.test.js",
      `const test = require("node:test"), { assertApprovedInline } = require("golden-assay/node");${matching((value) => `assertApprovedInline(t, ${value});`)}`,
    ],
  ])("is written by approve, and survives Prettier, under %s", (runner, name, source) => {
    const project = new Workspace({ [name]: source });
    expect([project[runner]().status, project.assay("approve", "--all").status]).toEqual([1, 0]);
    expect(project.read(name)).toContain('`\r\n      {\r\n        "total": 12,\r\n      }\r\n    `);');
    expect(project.files(/approved|received/)).toEqual([]);
    project.run(process.execPath, [
      path.join(ROOT, "node_modules/prettier/bin/prettier.cjs"),
      "--write",
      name,
    ]);
    project.edit(name, "total: 12", "total: 13");
    expect(project[runner]().status).toBe(1);
    expect(project.files(/received\.txt$/)).toEqual(["a.test.t.inline 1.received.txt"]);
  });

  const nodeProject = (body) =>
    new Workspace({
      "a.test.js": `const test = require("node:test"), { assertApprovedInline } = require("golden-assay/node");\n${body}`,
    });

  test("is not written to a file that has changed since the run", () => {
    const project = nodeProject(`test("t", (t) => assertApprovedInline(t, 1));`);
    project.nodeTest();
    const source = project.edit("a.test.js", "t, 1", "t, 2").read("a.test.js");
    expect(project.assay("approve", "--all")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("has changed since its tests ran"),
    });
    expect(project.read("a.test.js")).toBe(source);
  });

  test("tells a number from its text, and refuses two values", () => {
    const project = nodeProject(`test("a", (t) => assertApprovedInline(t, "12", "12"));
      for (const n of [1, 2]) test("b" + n, (t) => assertApprovedInline(t, n));`);
    expect(project.nodeTest().tests.map(({ status }) => status)).toEqual(["failed", "failed", "failed"]);
    expect(project.files(/received\.txt$/)).toEqual(["a.test.a.inline 1.received.txt"]);
  });
});

test("in watch, a key approves what was shown", async () => {
  const project = new Workspace({
    "a.cases.js": cases(`run: () => "x", examples: { it: 1 }`),
    "b.test.t.received.txt": "",
  });
  const watching = project.startAtTerminal(["check", "--watch"]);
  try {
    await watching.next(/a approves these/);
    watching.child.stdin.write("a");
    await watching.next(/1 same/);
    expect(project.files(/approved/)).toEqual(["a.it.approved.txt"]);
  } finally {
    watching.child.kill();
  }
});
