// What users wrote or stored with a release must work with every later version.
import fs from "node:fs";
import path from "node:path";
import { copyOfReleased, listExports, listFlags, listJsonFields, RELEASED } from "./public-interface";
import { ROOT } from "./workspace";

const promised = JSON.parse(fs.readFileSync(path.join(RELEASED, "interface.json"), "utf8"));
const missing = (facts, current) => facts.filter((fact) => !current.includes(fact));

function upgraded() {
  const project = copyOfReleased("project");
  project.assay("approve", "--upgrade");
  return project;
}

describe("a project from 0.1.0", () => {
  test("passes after an upgrade, which touches only the masters that left something out", () => {
    const project = copyOfReleased("project");
    expect(project.assay("check").stdout.match(/would have passed this/g)).toHaveLength(5);
    expect(project.assay("approve", "--upgrade").status).toBe(0);
    expect(project.assay("check")).toMatchObject({
      status: 0,
      output: expect.stringMatching(/40 cases: 40 same\n/),
    });
    expect(project.git("status", "--porcelain", "--ignored")).toMatch(/^( M masters\/partial\..*\n){5}$/);
  });

  test("a real change among the upgradable ones stays pending", () => {
    const project = copyOfReleased("project").edit("src/till.js", "/ 2", "/ 4");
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

test("an exercise from 0.1.0 goes on to its end", () => {
  const exercise = copyOfReleased("exercise");
  expect(exercise.assay("practice", "next").status).toBe(1);
  const conjured = `name.startsWith("Conjured") ? class extends Ordinary { tick() { super.tick(); super.tick(); } } : Ordinary`;
  exercise.edit("src/inn.ts", "return Ordinary;", `return ${conjured};`).pin();
  expect(exercise.assay("practice", "next")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/finished/),
  });
});

describe("the interface of 0.1.0", () => {
  test("keeps every export and member", () => {
    expect(missing(promised.exports, listExports())).toEqual([]);
    const { exports: entries } = require("../package.json");
    for (const [entry, name] of promised.exports.map(
      (fact) => /^(\S+) (\w+) is a value/.exec(fact)?.slice(1) ?? [],
    ))
      if (entry)
        expect([name, typeof require(path.join(ROOT, entries[entry]))[name]]).toEqual([name, "function"]);
  });

  test("keeps every flag, choice and default", () => {
    expect(missing(promised.flags, listFlags(copyOfReleased("project")))).toEqual([]);
  });

  test("keeps every JSON field, with its type", () => {
    expect(missing(promised.json, listJsonFields(copyOfReleased("project")))).toEqual([]);
  });

  test("keeps the exit codes of its commands", () => {
    const project = copyOfReleased("project");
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
