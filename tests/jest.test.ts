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
  "all.test.ts": `import { testCases } from "golden-assay/jest";\ntestCases(__dirname);`,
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

describe("Jest and the command", () => {
  const [forCommand, forJest] = [new Workspace(FILES), new Workspace(FILES)];
  let verdicts, tests;
  beforeAll(() => {
    verdicts = forCommand.verdicts();
    ({ tests } = forJest.jest());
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
    expect(forJest.snapshot()).toEqual(forCommand.snapshot());
    expect(forJest.files(/received/)).toHaveLength(7);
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
    expect(Object.values(forJest.snapshot(/^state.*received/))).toEqual([expected, expected]);
  });

  test("label each entry of a grid", () => {
    expect(forJest.read("grid.sums.received.txt")).toBe(
      `--- {"a":1,"b":10} ---\n11\n\n--- {"a":1,"b":"x"} ---\n1x\n--- {"a":2,"b":10} ---\n12\n\n--- {"a":2,"b":"x"} ---\n2x\n`,
    );
  });
});

describe("toMatchApproved", () => {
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
