// better-sqlite3's install script would look for a built copy outside the registry, so it is compiled here, once.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { run } = require("../check-package/shell");

/** It compiles several times as fast. */
const UNOPTIMISED = { CFLAGS: "-O0", CXXFLAGS: "-O0" };

async function buildSqlite(installation) {
  const folder = path.join(installation, "node_modules", "better-sqlite3");
  const addon = path.join(folder, "build", "Release", "better_sqlite3.node");
  const { version } = require(path.join(folder, "package.json"));
  const name = ["better-sqlite3", version, process.platform, process.arch, process.versions.modules].join(
    "-",
  );
  const kept = path.join(os.homedir(), ".cache", "golden-assay", `${name}.node`);
  if (fs.existsSync(kept)) return fs.cpSync(kept, addon);
  await run(folder, ["npm", "run", "build-release"], 0, UNOPTIMISED);
  fs.cpSync(addon, `${kept}.${process.pid}`);
  fs.renameSync(`${kept}.${process.pid}`, kept);
}

module.exports = { buildSqlite };
