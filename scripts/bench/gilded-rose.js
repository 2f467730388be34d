// The contests that are held on the 30-day Gilded Rose table.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { command, race, watcher } = require("./measure");
const { ASSAY, JEST, ROOT, Project } = require("./project");
const { VITEST, bun, stryker } = require("./peers");

const SOURCE = "table.ts";

/** Two ways to print the table: the kata's nested ifs in one file, and the ten modules of our engine. */
const TABLES = {
  kata: `import { endOfDay } from "./inn";
export function table(items, days) {
  let text = "";
  for (let day = 0; day < days; day++) {
    text += \`-------- day \${day} --------\\nname, sellIn, quality\\n\`;
    for (const { name, sellIn, quality } of items) text += \`\${name}, \${sellIn}, \${quality}\\n\`;
    text += "\\n";
    endOfDay(items);
  }
  return text;
}\n`,
  engine: `import { printDays, simulate } from "./gilded-rose";
export const table = (items, days) => printDays(simulate(items, days));\n`,
};

const [{ items: STOCK }] = JSON.parse(
  execFileSync(process.execPath, [ASSAY, "kata", "gilded-rose", "--format", "json"]),
).days;

const CASES = {
  "table.cases.ts": `import { cases } from "golden-assay";
import { table } from "./table";
const stock = ${JSON.stringify(STOCK)};
export default cases({
  run: ({ items, days }) => table(items, days),
  examples: { "30-days": { items: stock, days: 30 } },
  inputs: (fc) => fc.record({
    items: fc.array(fc.record({
      name: fc.constantFrom(...stock.map((item) => item.name)),
      sellIn: fc.integer({ min: -3, max: 15 }),
      quality: fc.nat(50),
    }), { minLength: 1, maxLength: 3 }),
    days: fc.integer({ min: 1, max: 30 }),
  }),
});`,
  "cases.test.ts": `import { testCases } from "golden-assay/jest";\ntestCases(__dirname);`,
};

/** The same golden master under the approvals package, whose logs would download two scripts. */
const APPROVALS = {
  "table.test.ts": `import { table } from "./table";
const { ApprovedFileLog } = require("approvals/lib/Logs/ApprovedFileLog");
const { FailedFileLog } = require("approvals/lib/Logs/FailedFileLog");
ApprovedFileLog.log = FailedFileLog.log = FailedFileLog.touch = () => undefined;
const approvals = require("approvals");
test("30 days", () => approvals.verify(__dirname, "table.30-days", table(${JSON.stringify(STOCK)}, 30), { reporters: ["donothing"] }));`,
};

/** The same master under a runner that has no approved files of its own. */
function underRunner(pinned, runner) {
  return gildedRose({
    "master.txt": fs.readFileSync(pinned.path("table.30-days.approved.txt")),
    "table.test.ts": `import fs from "node:fs";
import { expect, test } from "${runner}";
import { table } from "./table";
test("30 days", () => expect(table(${JSON.stringify(STOCK)}, 30)).toBe(fs.readFileSync("master.txt", "utf8")));`,
  });
}

function underApprovals(pinned, files = {}) {
  const master = "table.30-days.approved.txt";
  return gildedRose({ ...APPROVALS, [master]: fs.readFileSync(pinned.path(master)), ...files });
}

function gildedRose(files, table = "kata") {
  const project = new Project({ [SOURCE]: TABLES[table], ...files });
  const copy = (from, to) =>
    fs.cpSync(path.join(ROOT, "src", from), project.path(to), {
      recursive: true,
      filter: (file) => !file.endsWith(".test.ts"),
    });
  if (table === "kata") copy("practice/gilded-rose/start/src/inn.ts", "inn.ts");
  else for (const folder of ["gilded-rose", "common"]) copy(`engines/${folder}`, folder);
  return project;
}

async function check(rounds) {
  const ours = gildedRose(CASES).pin();
  const results = await race(
    [
      command("assay check", ours, [ASSAY, "check"], { edit: SOURCE }),
      command("tuned Jest with testCases", ours, [JEST], { edit: SOURCE }),
      command("tuned Jest with approvals", underApprovals(ours), [JEST], { edit: SOURCE }),
      command("bare Node", ours, ["--print", "1"]),
      command("Vitest 4", underRunner(ours, "vitest"), [VITEST, "run"], { edit: SOURCE }),
      command("bun test, on its own runtime", underRunner(ours, "bun:test"), ["test"], {
        edit: SOURCE,
        program: bun(),
        says: /1 pass/,
      }),
    ],
    3 * rounds,
  );
  const targets = [
    { what: "check / Jest with approvals", value: results[0].ms / results[2].ms, atMost: 1 / 7 },
    { what: "check / bare Node", value: results[0].ms / results[3].ms, atMost: 3.5 },
    { what: "testCases / Jest with approvals", value: results[1].ms / results[2].ms, atMost: 1 },
  ];
  return { results, targets };
}

async function watch(rounds) {
  const ours = gildedRose(CASES).pin();
  const results = await race(
    [
      watcher("assay check --watch", ours, [ASSAY, "check", "--watch"], { edit: SOURCE, says: /1 same/ }),
      watcher("tuned jest --watchAll with approvals", underApprovals(ours), [JEST, "--watchAll"], {
        edit: SOURCE,
        says: /Tests: +1 passed/,
      }),
    ],
    rounds,
  );
  return {
    results,
    targets: [{ what: "--watch / Jest", value: results[0].ms / results[1].ms, atMost: 1 / 70 }],
  };
}

async function diff(rounds) {
  const [results, targets] = [[], []];
  for (const table of Object.keys(TABLES)) {
    const project = gildedRose(CASES, table).pin().commit();
    const [ours, jest] = await race(
      [
        command(`${table}: assay diff, 1,000 generated inputs`, project, [ASSAY, "diff"], {
          edit: SOURCE,
          says: /no difference in/,
        }),
        command(`${table}: tuned Jest, one run of the same cases`, project, [JEST], { edit: SOURCE }),
      ],
      rounds,
    );
    results.push(ours, jest);
    targets.push({
      what: `${table}: diff / Jest`,
      value: ours.ms / jest.ms,
      atMost: table === "engine" ? 0.7 : 1,
    });
  }
  return { results, targets };
}

async function strength(rounds) {
  const ours = gildedRose(CASES).pin();
  const { words, files } = stryker(["inn.ts", SOURCE]);
  const theirs = underApprovals(ours, files);
  const results = await race(
    [
      command("assay strength", ours, [ASSAY, "strength"], { edit: SOURCE, status: 1 }),
      command("Stryker 9.6 with its Jest runner", theirs, words, { edit: SOURCE }),
    ],
    Math.min(rounds, 3),
  );
  const [ourCount, theirCount] = results.map(({ output }) => Number(/(\d+) mutant/.exec(output)[1]));
  const targets = [
    { what: "strength / Stryker", value: results[0].ms / results[1].ms, atMost: 1 / 25 },
    { what: `Stryker's ${theirCount} mutants / our ${ourCount}`, value: theirCount / ourCount, atMost: 1 },
  ];
  return { results, targets };
}

module.exports = { check, watch, diff, strength };
