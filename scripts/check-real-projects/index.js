// Pins small applications that use real frameworks, with no edit to their source, and catches a slip in each.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { run, writeFiles } = require("../check-package/shell");
const { commitAll } = require("./commit");
const { APPS, checkEdge } = require("./edges");
const { checkMocha } = require("./mocha");
const { PACKAGES, PROJECTS } = require("./projects");
const { checkQueries } = require("./queries");
const { buildSqlite } = require("./sqlite");
const { checkService, checkTestRuns } = require("./recording");

const ROOT = path.join(__dirname, "..", "..");

async function checkProject(installation, name, { files, shows, slip, jestOptions = [] }) {
  const folder = path.join(installation, name);
  const node = (words, status) => run(folder, [process.execPath, ...words], status);
  const assay = (words, status) => node([path.join(ROOT, "dist/cli/main.js"), ...words], status);
  writeFiles(folder, {
    "package.json": {},
    ...files,
    "all.test.js": `require("golden-assay/jest").testCases(__dirname);`,
  });
  await assay(["check"], 1);
  await assay(["approve", "--all"]);
  const masters = fs.readdirSync(folder).filter((file) => file.includes(".approved."));
  assert.match(masters.map((file) => fs.readFileSync(path.join(folder, file), "utf8")).join("\n"), shows);
  await assay(["check"]);
  for (const options of jestOptions)
    await node([path.join(installation, "node_modules/jest/bin/jest.js"), "-i", ...options]);

  await commitAll(folder);
  const [file, from, to] = slip;
  assert.ok(files[file].includes(from));
  writeFiles(folder, { [file]: files[file].replace(from, to) });
  assert.match((await assay(["check"], 1)).stdout, /^changed /m);
  assert.match((await assay(["diff", "--runs", "10"], 1)).stdout, /^differs /m);
}

async function main() {
  const installation = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "assay-real-")));
  writeFiles(installation, { "package.json": { private: true } });
  const ours = JSON.parse(
    (await run(ROOT, ["npm", "pack", "--json", "--pack-destination", installation])).stdout,
  )[0].filename;
  await run(installation, [
    "npm",
    "install",
    "--prefer-offline",
    "--no-audit",
    "--no-fund",
    "--ignore-scripts",
    `./${ours}`,
    ...PACKAGES,
  ]);
  await buildSqlite(installation);
  const checks = [
    ...Object.entries(PROJECTS).map(([name, project]) => [
      name,
      () => checkProject(installation, name, project),
    ]),
    ...Object.entries(APPS).map(([name, app]) => [
      `${name} at its edge`,
      () => checkEdge(path.join(installation, `${name}-edge`), app),
    ]),
    ["Mocha", () => checkMocha(installation)],
    ["a recorded service", () => checkService(installation)],
    ["recorded queries", () => checkQueries(installation)],
    ["recorded tests", () => checkTestRuns(installation)],
  ];
  for (const [name, check] of checks) {
    const started = performance.now();
    try {
      await check();
      console.log(`ok      ${name} (${Math.round((performance.now() - started) / 1000)} s)`);
    } catch (error) {
      console.error(`FAILED  ${name}, which is kept in ${installation}\n${error.message}`);
      process.exitCode = 1;
    }
  }
  if (!process.exitCode) fs.rmSync(installation, { recursive: true });
}

main();
