const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { ROOT } = require("./project");

const PACKAGES = ["@stryker-mutator/core@9.6", "@stryker-mutator/jest-runner@9.6"];
const FOLDER = path.join(ROOT, "node_modules", ".cache", "bench-peers");

/** Installs Stryker apart from this package's dependencies, and returns the folder of its packages. */
function installStryker() {
  const installed = path.join(FOLDER, "node_modules", "@stryker-mutator");
  if (fs.existsSync(installed)) return installed;
  fs.mkdirSync(FOLDER, { recursive: true });
  fs.writeFileSync(path.join(FOLDER, "package.json"), "{}");
  const command = `npm install --ignore-scripts --legacy-peer-deps --no-audit --no-fund ${PACKAGES.join(" ")}`;
  if (spawnSync(command, { cwd: FOLDER, shell: true, stdio: "inherit" }).status !== 0)
    throw new Error(`Failed: ${command}`);
  return installed;
}

module.exports = { installStryker };
