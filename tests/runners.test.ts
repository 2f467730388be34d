import { casesFile, Workspace } from "./workspace";

const LEGACY = `
let calls = 0;
const loadedAt = Date.now();
export class Refused extends Error {}
export function legacy(input: { items: number[] }) {
  input.items.push(++calls);
  console.log("calls", calls, input.items);
  console.error("stderr");
  process.stdout.write("raw\\n");
  setTimeout(() => console.log("too late"));
  return { random: Math.random(), now: new Date().toString().slice(0, 33), loadedAt };
}`;

const FILES = {
  "legacy.ts": LEGACY,
  "state.cases.ts": casesFile(
    `run: legacy, examples: { first: shared, second: shared }, now: "2024-02-29T23:00:00Z", seed: 7`,
    `import { legacy } from "./legacy"; const shared = { items: [] };`,
  ),
  "kinds.cases.ts": casesFile(
    `run: async (kind: string) => kinds[kind](), examples: Object.fromEntries(Object.keys(kinds).map((k) => [k, k]))`,
    `import { Refused } from "./legacy";
     const kinds: Record<string, () => unknown> = {
       same: () => "same", changed: () => "changed",
       value: () => [new Map([[1n, NaN]]), new Set(["1"]), new Date(0), new URL("file:///a"), new Refused("x")],
       bytes: () => Uint8Array.of(0, 255), rejects: () => Promise.reject(new Refused("no")),
       nothing: () => undefined, exits: () => process.exit(1),
     };`,
  ),
  "grid.cases.ts": casesFile(
    `run: ({ a, b }: any) => a + b, combinations: { sums: { a: [1, 2], b: [10, "x"] } }`,
  ),
  "broken.cases.ts": `throw new Error("broken");`,
  "kinds.same.approved.txt": "same",
  "kinds.changed.approved.txt": "before",
  "kinds.gone.approved.txt": "orphan",
};

const RUNNERS = {
  jest: {
    file: "all.test.js",
    heading: `const { testCases } = require("golden-assay/jest");
      const approved = (t, value, ...rest) => expect(value).toMatchApproved(...rest);
      const test = Object.assign((title, body) => globalThis.test(title, () => body()), globalThis.test);`,
    run: (project, ...words) => project.jest(...words),
    only: (title) => ["-t", title],
  },
  vitest: {
    file: "all.test.mjs",
    heading: `import { describe, expect, test } from "vitest"; import { testCases } from "golden-assay/vitest";
      const approved = (t, value, ...rest) => expect(value).toMatchApproved(...rest);`,
    run: (project, ...words) => project.vitest(...words),
    only: (title) => ["-t", title],
  },
  "node:test": {
    file: "all.test.mjs",
    heading: `import { describe, test } from "node:test"; import { assertApproved as approved, testCases } from "golden-assay/node";`,
    run: (project, ...words) => project.nodeTest(...words),
    only: (title) => [`--test-name-pattern=${title}`],
  },
};

describe.each(Object.entries(RUNNERS))("%s and the command", (name, { file, heading, run }) => {
  const files = { ...FILES, [file]: `${heading}\n${name === "jest" ? "" : "await "}testCases(".");` };
  const [forCommand, forRunner] = [new Workspace(files), new Workspace(files)];
  let verdicts, tests;
  beforeAll(() => {
    verdicts = forCommand.verdicts();
    ({ tests } = run(forRunner));
  });

  test("give the same verdicts", () => {
    const headlines = tests.map(
      ({ title, failureMessages: [message] }) => message?.split("\n")[0] ?? `same ${title}`,
    );
    expect(headlines.sort()).toEqual(
      Object.entries(verdicts)
        .map(([id, verdict]) => `${verdict} ${id}`)
        .sort(),
    );
    expect(new Set(Object.values(verdicts))).toEqual(
      new Set(["same", "changed", "new", "crashed", "orphaned"]),
    );
  });

  test("write the same files", () => {
    expect(forRunner.snapshot(/^(?!node_modules)/)).toEqual(forCommand.snapshot());
    expect(forRunner.files(/received/)).toHaveLength(7);
  });

  test("report a change in the same words", () => {
    const [message] = tests.find(({ title }) => title === "kinds.changed").failureMessages;
    const [explanation] = forCommand.assay("check", "kinds.changed").stdout.split("\n\n");
    expect(message).toBe(
      `${explanation}\n\nTo step through the changes: npx assay review\nIf the new output is right: npx assay approve kinds.changed\n`,
    );
  });

  test("start each input on fresh modules, its own copy, a seeded Math.random and a fixed UTC Date", () => {
    // Approved files hold this generator's numbers, so the first for seed 7 may never change.
    const expected = `calls 1 [ 1 ]\nstderr\nraw\n{\n  "loadedAt": 1709247600000,\n  "now": "Thu Feb 29 2024 23:00:00 GMT+0000",\n  "random": 0.8600722159258091,\n}\n`;
    expect(Object.values(forRunner.snapshot(/^state.*received/))).toEqual([expected, expected]);
  });

  test("label each entry of a grid", () => {
    expect(forRunner.read("grid.sums.received.txt")).toBe(
      `--- {"a":1,"b":10} ---\n11\n\n--- {"a":1,"b":"x"} ---\n1x\n--- {"a":2,"b":10} ---\n12\n\n--- {"a":2,"b":"x"} ---\n2x\n`,
    );
  });
});

describe.each(Object.entries(RUNNERS))("matches under %s", (_, { file, heading, run, only }) => {
  const withTests = (tests, files = {}) => new Workspace({ [file]: `${heading}\n${tests}`, ...files });

  test("take options, and a test leaves all its received files before it fails", () => {
    const project = withTests(`describe("till", () => { test("sums", (t) => {
      approved(t, "<b>id 7</b>", "page", { extension: "html", scrub: [(text) => text.replace(/\\d/, "N")] });
      approved(t, { b: 1, a: 2 }, { keyOrder: "kept" });
    }); });`);
    expect(run(project).status).toBe(1);
    expect(project.snapshot(/received/)).toEqual({
      "all.test.till sums.page.received.html": "<b>id N</b>",
      "all.test.till sums.received.txt": '{\n  "b": 1,\n  "a": 2,\n}\n',
    });
    project.assay("approve", "--all");
    expect(run(project).status).toBe(0);
  });

  test("an unused approved file is reported and can be pruned, after a whole green run only", () => {
    const project = withTests(`test("one", (t) => approved(t, "1")); test("two", (t) => approved(t, "2"));`, {
      "all.test.one.approved.txt": "1",
      "all.test.two.approved.txt": "wrong",
      "all.test.gone.approved.txt": "3",
    });
    const pruned = () => (project.assay("approve", "--prune"), project.files(/approved/));
    expect(run(project).output).not.toContain("gone");
    expect(pruned()).toHaveLength(3);
    expect(run(project.write({ "all.test.two.approved.txt": "2" }), ...only("one")).output).not.toContain(
      "gone",
    );
    expect(pruned()).toHaveLength(3);
    expect(run(project)).toMatchObject({
      status: 0,
      output: expect.stringContaining("all.test.gone.approved.txt"),
    });
    expect(pruned()).toEqual(["all.test.one.approved.txt", "all.test.two.approved.txt"]);
  });
});

test("Vitest's coverage sees the code that cases run", () => {
  const project = new Workspace({
    "all.test.mjs": `${RUNNERS.vitest.heading}\ntestCases(".");`,
    "sign.ts": `export function sign(n: number) {\n  if (n < 0) return "minus";\n  return "plus";\n}`,
    "sign.cases.ts": casesFile(`run: sign, examples: { one: 1 }`, `import { sign } from "./sign";`),
  }).pin();
  expect(project.vitest("--coverage", "--coverage.reporter=json-summary").status).toBe(0);
  const { branches } = JSON.parse(project.read("coverage/coverage-summary.json"))[project.path("sign.ts")];
  expect(branches).toMatchObject({ covered: 1, total: 2 });
});

describe("toMatchApproved under Jest", () => {
  const project = new Workspace({
    "m.test.js": `
      require("golden-assay/jest");
      let quickIsDone; const afterQuick = new Promise((resolve) => (quickIsDone = resolve));
      test("a/b", () => expect("slash").toMatchApproved());
      test("a b", () => expect("space").toMatchApproved());
      test("Big", () => expect("upper").toMatchApproved());
      test("big", () => expect("lower").toMatchApproved());
      test.each([1, 2])("row", (n) => expect(n).toMatchApproved());
      test("twice", () => { expect("1").toMatchApproved(); expect("1").toMatchApproved(); });
      test("labels", () => { expect("1").toMatchApproved("x"); expect({ y: 2 }).toMatchApproved("y"); });
      test("negated", () => expect("1").not.toMatchApproved());
      test("promise", () => expect(Promise.resolve(1)).toMatchApproved());
      test.concurrent("slow", async () => { await afterQuick; expect("slow").toMatchApproved(); });
      test.concurrent("quick", async () => { quickIsDone(); expect("quick").toMatchApproved(); });`,
    "retry.test.js": `
      require("golden-assay/jest");
      jest.retryTimes(2);
      let attempt = 0;
      test("flaky", () => expect("attempt " + ++attempt).toMatchApproved());`,
    "m.test.Big.approved.txt": "upper",
    "m.test.row.approved.txt": "1\n",
    "m.test.twice.approved.txt": "1",
    "m.test.labels.x.approved.txt": "1",
    "retry.test.flaky.approved.txt": "attempt 2",
  });
  let messages;
  beforeAll(() => {
    messages = Object.fromEntries(project.jest().tests.map((ran) => [ran.title, ran.failureMessages.join()]));
  });

  test.each(["big", "row", "twice"])("refuses to let %s share a file", (title) => {
    expect(messages[title]).toContain("would share the approved file");
  });

  test("refuses .not and a promise", () => {
    expect(messages).toMatchObject({
      negated: expect.stringContaining(".not"),
      promise: expect.stringContaining("Await"),
    });
  });

  test("passes a match, and gives a retried test its own file again", () => {
    expect(messages).toMatchObject({ Big: "", flaky: "" });
  });

  test("keeps a file for each title, label and concurrent test", () => {
    expect(project.snapshot(/received/)).toEqual({
      "m.test.a b.received.txt": "space",
      "m.test.a%2Fb.received.txt": "slash",
      "m.test.labels.y.received.txt": '{\n  "y": 2,\n}\n',
      "m.test.quick.received.txt": "quick",
      "m.test.slow.received.txt": "slow",
    });
  });
});

test("cases that Jest cannot require, being ES modules, get the command's outputs", () => {
  const files = {
    "all.test.js": `require("golden-assay/jest").testCases(__dirname);`,
    "count.mjs": `let calls = 0; export const count = () => console.log(++calls, Math.random(), new Date());`,
    "count.cases.mjs": casesFile(
      `run: count, examples: { a: 1, b: 2 }`,
      `import { count } from "./count.mjs";`,
    ),
  };
  const { tests } = new Workspace(files).pin().jest();
  expect(tests).toMatchObject([
    { title: "count.a", status: "passed" },
    { title: "count.b", status: "passed" },
  ]);
});

test("under Jest, a failure is not put down to Jest if the command's process gave no answer", () => {
  const dying = `module.exports = { run: () => globalThis.expect?.name ?? process.kill(process.pid, "SIGKILL"), examples: { it: 1 } };`;
  const { tests } = new Workspace({ "approvals/a.cases.js": dying }).withJestTest().jest();
  expect(tests[0].failureMessages).toEqual([expect.stringContaining("new approvals/a.it")]);
  expect(tests[0].failureMessages[0]).not.toContain("other output");
});
