import { Workspace } from "./workspace";

const pin = (project, module) => project.json("pin", module, "--runs", "600");
const transcripts = (project) => Object.values(project.snapshot(/received/)).join("");
const underVitest = (project) =>
  project
    .write({ "all.spec.mjs": `import { testCases } from "golden-assay/vitest"; testCases("approvals");` })
    .vitest("all.spec");

const CONVERT = `function main([unit, amount]) {
  if (unit !== "lb") { console.error("usage: convert lb N"); return 2; }
  console.log(process.env.STYLE === "long" ? amount * 0.5 + " kilograms" : amount * 0.5);
  return 0;
}
const code = main(process.argv.slice(2));
process.exit(code);`;

describe("a program that exits as it loads", () => {
  const project = new Workspace({ "convert.js": CONVERT });

  test("has its command line and its variables searched", () => {
    expect(pin(project, "convert.js")).toMatchObject({ status: 0, missed: [] });
    expect(transcripts(project)).toContain("> run([])\nstderr: usage: convert lb N\nexit code 2\n");
    expect(transcripts(project)).toMatch(
      /> run\(\["lb", "\d+"\], \{ env: \{ STYLE: "long" \} \}\)\n[\d.]+ kilograms\nexit code 0\n/,
    );
  });

  test("passes under test runners, and when its own names change", () => {
    project.pin().withJestTest();
    project.write({ "convert.js": CONVERT.replaceAll("main", "convert").replaceAll("code", "status") });
    expect(project.assay("check").status).toBe(0);
    expect(project.jest().tests).toMatchObject([{ status: "passed" }]);
    expect(underVitest(project).tests).toMatchObject([{ status: "passed" }]);
  });

  test("fails when its exit code changes", () => {
    project.write({ "convert.js": CONVERT.replace("return 2", "return 1") });
    expect(project.assay("check")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("+ exit code 1"),
    });
  });
});

test("a program that catches its own exit still ends there", () => {
  const project = new Workspace({
    "m.js": `try { console.log("first"); process.exit(3); } catch { console.log("late"); }`,
  });
  pin(project, "m.js");
  expect(transcripts(project)).toBe("--- 1 ---\n> load()\nfirst\nprocess.exit(3)\n\n");
});

test("a program that exits later cannot end Jest with a pass, and sees none of Jest's arguments", () => {
  const program = (word) =>
    `Promise.resolve().then(() => { console.log("${word}", process.argv.slice(2)); process.exit(0); });`;
  const project = new Workspace({ "m.js": program("old") });
  pin(project, "m.js");
  expect(project.pin().withJestTest().jest().tests).toMatchObject([{ status: "passed" }]);
  expect(underVitest(project)).toMatchObject({ status: 0, tests: [{ status: "passed" }] });
  project.write({ "m.js": program("new") });
  expect(project.jest("approvals.test")).toMatchObject({ status: 1, tests: [{ status: "failed" }] });
});
