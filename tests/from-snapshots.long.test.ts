import path from "node:path";
import { ROOT, Workspace } from "./workspace";

const TESTS = `// A comment for the runner.
const { bill } = require("./bill");
describe("a bill", () => {
  test("twice", () => {
    expect(bill(1).total).toMatchSnapshot();
    expect(bill(2).total).toMatchSnapshot();
  });
  test.each([3, 4])("of %i", (count) => expect(bill(count).total).toMatchSnapshot("total"));
  test("with an id", () => {
    expect({ ...bill(1), id: Math.random(), by: { id: 5 } }).toMatchSnapshot({ id: expect.any(Number) });
  });
  test("inline", () => {
    expect(bill(5)).toMatchInlineSnapshot(\`
      {
        "total": 15,
      }
    \`);
  });
  test("stale", () => {
    expect("OLD").toMatchSnapshot();
  });
  test("in a loop", () => {
    for (const count of [1, 2]) expect(bill(count)).toMatchSnapshot();
  });
  test("throws", () => {
    expect(() => { throw new Error("no"); }).toThrowErrorMatchingSnapshot();
  });
});
`;

test("snapshots move over, what cannot is listed and left, and a slip then fails", () => {
  const project = new Workspace({
    "package.json": JSON.stringify({ scripts: { test: "jest --coverage" }, jest: { transform: {} } }),
    "bill.js": "exports.bill = (count) => ({ total: 3 * count });",
    "bill.test.js": TESTS,
  }).install("jest");
  const jest = (...words) =>
    project.run(process.execPath, [path.join(ROOT, "node_modules/jest/bin/jest.js"), ...words]);
  jest("--ci=false");
  project.edit("bill.test.js", "OLD", "NEW");

  const { status, stdout } = project.assay("init", "--from-snapshots");
  expect([status, stdout.match(/bill.test.js:\d+: [\w ]+/g)]).toEqual([
    0,
    [
      "bill.test.js:20: its test does not pass",
      "bill.test.js:23: it runs more than once under one title",
      "bill.test.js:26: toThrowErrorMatchingSnapshot has no counterpart",
    ],
  ]);
  expect(stdout).toContain("6 snapshots moved");
  expect(stdout).toContain("do not check its type:\n  bill.test.js:10\n");
  expect(project.read("bill.test.js")).toMatch(
    /^\/\/ A comment for the runner.\nrequire\("golden-assay\/jest"\);/,
  );
  expect(project.read("bill.test.a bill with an id.approved.txt")).toMatch(/"id": 5,[^]*"id": <id_1>/);
  expect(project.read("__snapshots__/bill.test.js.snap").match(/a bill [\w ]+/g)).toEqual([
    "a bill in a loop 1",
    "a bill in a loop 2",
    "a bill stale 1",
    "a bill throws 1",
  ]);
  expect(project.read("__snapshots__/bill.test.js.snap")).toContain("OLD");
  expect(jest("--ci").stderr).toMatch(/Tests: +1 failed, 7 passed/);
  project.edit("bill.js", "3 *", "4 *");
  expect(jest("--ci").stderr).toMatch(/Tests: +7 failed, 1 passed/);
});

test("a serializer must be made a printer first", () => {
  const project = new Workspace({
    "package.json": JSON.stringify({ scripts: { test: "jest" }, jest: { snapshotSerializers: ["./money"] } }),
    "a.test.js": `test("a", () => expect(1).toMatchSnapshot());`,
  }).install("jest");
  expect(project.assay("init", "--from-snapshots")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("List it under printers"),
  });
});
