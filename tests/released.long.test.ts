// What users wrote or stored with a release must work with every later version.
import fs from "node:fs";
import path from "node:path";
import { copyOfReleased, listExports, listFlags, listJsonFields, RELEASED } from "./public-interface";
import { ROOT, Workspace } from "./workspace";

const RELEASES = ["0.1.0", "0.2.0"];
const promisedOf = (kind) =>
  RELEASES.flatMap(
    (release) => JSON.parse(fs.readFileSync(path.join(RELEASED, release, "interface.json"), "utf8"))[kind],
  );
const promised = { exports: promisedOf("exports"), flags: promisedOf("flags"), json: promisedOf("json") };
const missing = (facts, current) => facts.filter((fact) => !current.includes(fact));

function upgraded() {
  const project = copyOfReleased("0.1.0", "project");
  project.assay("approve", "--upgrade");
  return project;
}

describe("a project from 0.1.0", () => {
  test("passes after an upgrade, which touches only the masters that left something out", () => {
    const project = copyOfReleased("0.1.0", "project");
    expect(project.assay("check").stdout.match(/would have passed this/g)).toHaveLength(5);
    expect(project.assay("approve", "--upgrade").status).toBe(0);
    expect(project.assay("check")).toMatchObject({
      status: 0,
      output: expect.stringMatching(/40 cases: 40 same\n/),
    });
    expect(project.git("status", "--porcelain", "--ignored")).toMatch(/^( M masters\/partial\..*\n){5}$/);
  });

  test("a real change among the upgradable ones stays pending", () => {
    const project = copyOfReleased("0.1.0", "project").edit("src/till.js", "/ 2", "/ 4");
    project.write({ "masters/partial.status.approved.txt": "threw Error: something else\n" });
    expect(project.json("approve", "--upgrade").approved).toHaveLength(4);
    const changed = Object.entries(project.verdicts()).filter(([, verdict]) => verdict !== "same");
    expect(changed.map(([id]) => id)).toEqual(["approvals/till.half", "masters/partial.status"]);
  });

  test("passes under Jest, matcher files included", () => {
    const project = upgraded();
    project.write({
      "rest.test.js": `for (const folder of ["masters", "texttests"]) require("golden-assay/jest").testCases(folder);`,
    });
    expect(project.jest().tests.map(({ status }) => status)).toEqual(Array(42).fill("passed"));
  });

  test("still notices a change through each kind of master", () => {
    const project = upgraded().edit("src/fee.ts", "> 20", ">= 20").edit("src/till.js", "/ 2", "/ 4");
    project.edit("src/report.js", "parcels,$", "boxes,$").edit("src/banner.js", "1984", "1985");
    const changed = Object.entries(project.verdicts()).flatMap(([id, verdict]) =>
      verdict === "changed" ? id : [],
    );
    expect(changed.sort()).toEqual([
      "approvals/banner.output",
      "approvals/till.half",
      "masters/fee.found",
      "texttests/banner/first",
      "texttests/report/Fails",
      "texttests/report/Plain",
    ]);
  });
});

describe("a project from 0.2.0", () => {
  const released = () => copyOfReleased("0.2.0", "project");

  test("passes as it is, and nothing in it is rewritten", () => {
    const project = released();
    expect(project.assay("check")).toMatchObject({
      status: 0,
      output: expect.stringMatching(/16 cases: 16 same\n/),
    });
    expect(project.git("status", "--porcelain", "--ignored")).toBe("");
  });

  test.each([
    ["jest", ["approvals", "matchers/jest"], 15],
    ["vitest", ["matchers/vitest"], 1],
    ["nodeTest", ["matchers/node.test.cjs"], 1],
  ])("passes under %s, matcher files included", (runner, words, count) => {
    const { tests } = released()[runner](...words);
    expect(tests.map(({ status }) => status)).toEqual(Array(count).fill("passed"));
  });

  test("is told once of the upgrade, which moves each green suite and sees more", () => {
    const project = released().edit("src/till.js", "> 20", "> 200");
    expect(project.assay("check").stdout.match(/scripts from release 0\.2\.0/g)).toHaveLength(1);
    const { scripts } = project.json("approve", "--upgrade");
    expect(scripts.filter(({ isUpgraded }) => !isUpgraded)).toMatchObject([
      { file: "approvals/till.inputs.json" },
    ]);
    expect(project.git("diff", "approvals/query.total.approved.txt")).toMatch(
      /^-still pending\n\+resolved /m,
    );
    project.git("checkout", "src");
    expect(project.json("approve", "--upgrade").scripts).toMatchObject([{ isUpgraded: true }]);
    expect(project.assay("check")).toMatchObject({ status: 0, output: "16 cases: 16 same\n" });
    expect(Object.values(project.snapshot(/^approvals.*inputs/)).join()).not.toContain('"version": 2');
  });

  test("a case written by hand that only the new rules have changed says so, and is upgraded", () => {
    const project = new Workspace({
      "f.cases.js": `module.exports = { run: (suffix) => Date.name + suffix, examples: { rules: "", real: "!" } };`,
      "f.rules.approved.txt": "ClockDate",
      "f.real.approved.txt": "ClockDate?",
    });
    expect(project.assay("check").stdout.match(/release 0\.2\.0 would have passed this/g)).toHaveLength(1);
    expect(project.json("approve", "--upgrade").approved).toEqual(["f.rules.approved.txt"]);
  });

  test("still notices a change through pinned, recorded and mocked suites", () => {
    const project = released().edit("src/till.js", "> 20", "> 200").edit("src/convert.js", "0.45", "0.6");
    project.edit("src/orders.js", "pays", "owes").edit("src/articles.js", "db.remove(id)", "db.remove()");
    const changed = Object.entries(project.verdicts()).flatMap(([id, verdict]) =>
      verdict === "same" ? [] : id,
    );
    expect(changed.sort()).toEqual([
      "approvals/articles.remove",
      "approvals/convert.load",
      "approvals/orders.ownerOf",
      "approvals/till.Till",
      "masters/mocked.own",
    ]);
  });
});

test.each(RELEASES)("an exercise from %s goes on to its end", (release) => {
  const exercise = copyOfReleased(release, "exercise");
  expect(exercise.assay("practice", "next", "--runs", "30").status).toBe(1);
  const conjured = `name.startsWith("Conjured") ? class extends Ordinary { tick() { super.tick(); super.tick(); } } : Ordinary`;
  exercise.edit("src/inn.ts", "return Ordinary;", `return ${conjured};`).pin();
  expect(exercise.assay("practice", "next", "--runs", "30")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/finished/),
  });
});

describe("the interface of every release", () => {
  test("keeps every export and member", () => {
    expect(missing(promised.exports, listExports())).toEqual([]);
    const { exports: entries } = require("../package.json");
    for (const [entry, name] of promised.exports.map(
      (fact) => /^(\S+) (\w+) is a value/.exec(fact)?.slice(1) ?? [],
    ))
      // Vitest's entry can be loaded only by Vitest, where the tests above use it.
      if (entry && entry !== "./vitest")
        expect(require(path.join(ROOT, entries[entry]))).toHaveProperty(name, expect.anything());
  });

  test("keeps every flag, choice and default", () => {
    expect(missing(promised.flags, listFlags(copyOfReleased("0.1.0", "project")))).toEqual([]);
  });

  test("keeps every JSON field, with its type", () => {
    expect(missing(promised.json, listJsonFields())).toEqual([]);
  });

  test("keeps the exit codes of its commands", () => {
    const project = copyOfReleased("0.1.0", "project");
    const expectCodes = (codes) =>
      expect(
        Object.fromEntries(
          Object.keys(codes).map((line) => [line, project.assay(...line.split(" ")).status]),
        ),
      ).toEqual(codes);
    expectCodes({
      "masters/fee --timeout 5 --shard 1/2 --html a.html --junit a.xml": 0,
      "check nothing-like-it": 2,
      approve: 2,
      review: 0,
      "diff HEAD . --filter masters/fee --runs 9 --seed 1 --timeout 5 --build exit --html b.html": 0,
      "diff no-such-revision": 2,
      "strength masters/fee --mutate src --runs 0 --seed 1 --timeout 5 --min 50 --html c.html": 0,
      "strength approvals/fee": 1,
      "init src/till.js": 0,
      "kata bowling --frames --rules standard --format text": 0,
      "kata saucer --step 0": 2,
      "practice bowling new-folder --tdd": 0,
      "pin src/fee.ts --runs 20 --seconds 20 --seed 1 --html d.html": 0,
      "pin src/missing.js": 2,
      "record src/till.js -- node src/banner.js": 2,
    });
    project.edit("src/fee.ts", "12", "13");
    expectCodes({
      "check masters/fee": 1,
      "review masters/fee": 1,
      "diff --filter masters/fee --runs 0": 1,
      "strength masters/fee": 2,
      "approve masters/fee": 0,
    });
  });
});
