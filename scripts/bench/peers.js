const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { ROOT } = require("./project");

/** Installs packages apart from our own dependencies, and returns their `node_modules`. */
function install(name, words) {
  const folder = path.join(ROOT, "node_modules", ".cache", `bench-${name}`);
  const modules = path.join(folder, "node_modules");
  if (fs.existsSync(modules)) return modules;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "package.json"), "{}");
  const command = `npm install --legacy-peer-deps --no-audit --no-fund ${words}`;
  if (spawnSync(command, { cwd: folder, shell: true, stdio: "inherit" }).status !== 0)
    throw new Error(`Failed: ${command}`);
  return modules;
}

/** Stryker's command, and the file that makes it mutate these files under Jest. */
function stryker(mutate) {
  const modules = install(
    "stryker",
    "--ignore-scripts @stryker-mutator/core@9.6 @stryker-mutator/jest-runner@9.6",
  );
  const folder = path.join(modules, "@stryker-mutator");
  const settings = {
    testRunner: "jest",
    plugins: [path.join(folder, "jest-runner", "dist", "src", "index.js")],
    mutate,
    // Jest cannot tell which files `testCases` will load.
    jest: { enableFindRelatedTests: false },
    reporters: ["clear-text"],
    concurrency: os.availableParallelism(),
  };
  return {
    words: [path.join(folder, "core", "bin", "stryker.js"), "run"],
    files: { "stryker.config.json": JSON.stringify(settings) },
  };
}

function bun() {
  const folder = path.join(install("bun", "bun@1.3"), "bun");
  return path.join(folder, require(path.join(folder, "package.json")).bin.bun);
}

const VITEST = path.join(ROOT, "node_modules", "vitest", "vitest.mjs");

module.exports = { VITEST, bun, install, stryker };
