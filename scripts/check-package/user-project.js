// What a user does with the installed package.
const assert = require("node:assert/strict");
const path = require("node:path");
const { ENGINES, projectFiles } = require("./samples");
const { run, writeFiles } = require("./shell");

const MAX_PACKAGES = 70;

async function install(folder, packages) {
  writeFiles(folder, { "package.json": { private: true } });
  const flags = ["--save-dev", "--engine-strict", "--prefer-offline", "--no-audit", "--no-fund"];
  await run(folder, ["npm", "install", ...flags, ...packages]);
}

/** Installed alone, it brings few packages, and its diff tools need no other. */
async function checkFootprint(folder, ours) {
  await install(folder, [ours]);
  const { stdout } = await run(folder, ["npm", "ls", "--all", "--parseable"]);
  const count = stdout.trim().split("\n").length - 1;
  assert.ok(count <= MAX_PACKAGES, `It installs ${count} packages, and may install ${MAX_PACKAGES}`);
  await run(folder, ["npm", "exec", "--no", "--", "assay", "review", "--tool", "gitdiff"]);
}

async function checkCommand(installation, jestVersion) {
  const exec = (...words) => run(installation, ["npm", "exec", "--no", "--", ...words]);
  const { stdout: engines } = await exec("assay", "kata", "--help");
  for (const engine of ENGINES) assert.ok(engines.includes(engine), `assay kata does not list ${engine}`);
  assert.match((await exec("jest", "--version")).stdout, new RegExp(`^${jestVersion}\\.`));
}

/** The project lies inside the installation, so that several can share one `node_modules`. */
async function checkProject(installation, style) {
  const folder = path.join(installation, `${style.type}-${style.language}`);
  const installed = (file) => path.join(installation, "node_modules", file);
  const node = (words, status) => run(folder, [process.execPath, ...words], status);
  const assay = (words, status) => node([installed("golden-assay/dist/cli/main.js"), ...words], status);
  const esmMode = style.type === "module" ? ["--experimental-vm-modules"] : [];
  const jest = async (status) => {
    const words = [...esmMode, installed("jest/bin/jest.js"), "-i", "--json", "--cacheDirectory=.cache"];
    const { stdout, stderr } = await node(words, status);
    const { numPassedTests: passed, numFailedTests: failed } = JSON.parse(stdout);
    return { counts: { passed, failed }, stderr };
  };

  writeFiles(folder, projectFiles(style));
  await assay(["init", `src/price.${style.language}`]);
  await assay(["check"], 1);
  await assay(["approve", "--all"]);
  // The command's master passes under Jest, and of the two matches only the approved one does.
  writeFiles(folder, { "globals.test.total.approved.txt": "12" });
  const { counts, stderr } = await jest(1);
  assert.deepEqual(counts, { passed: 2, failed: 1 }, stderr);
  assert.match(stderr, /npx assay approve imported\.test\.total/);

  if (style.language === "js") return assert.equal((await node(["engines.js"])).stdout, "true\n");
  // A bundler's resolution takes no notice of the project's type.
  for (const config of ["tsconfig.json", ...(style.type === "module" ? ["tsconfig.bundler.json"] : [])])
    await node([installed("typescript/bin/tsc"), "--noEmit", "-p", config]);
}

/** An exercise that the installed package makes must install and pass on its own. */
async function checkPractice(installation) {
  const folder = `${installation} practice`;
  await run(installation, ["npm", "exec", "--no", "--", "assay", "practice", "bowling", folder]);
  await run(folder, ["npm", "install", "--engine-strict", "--prefer-offline", "--no-audit", "--no-fund"]);
  await run(folder, ["npm", "test"]);
  assert.match(
    (await run(folder, ["npm", "exec", "--no", "--", "assay", "practice", "next"], 1)).stdout,
    /Not yet/,
  );
}

module.exports = { checkCommand, checkFootprint, checkPractice, checkProject, install };
