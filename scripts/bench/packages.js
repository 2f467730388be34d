const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

/** Each has its entry file. `pin` was tuned while looking at these. */
const TUNED = {
  "qs@6.13.0": "lib/index.js",
  "semver@7.6.3": "index.js",
  "ms@2.1.3": "index.js",
  "accounting@0.4.1": "accounting.js",
  "pluralize@8.0.0": "pluralize.js",
  "fraction.js@4.2.0": "fraction.js",
  "denque@2.1.0": "index.js",
  "cookie@0.7.2": "index.js",
  "json5@2.2.3": "lib/index.js",
  "color-string@1.9.1": "index.js",
  "eventemitter3@5.0.1": "index.js",
  "p-limit@6.1.0": "index.js",
};
/** Nothing was changed on account of these. */
const HELD_OUT = {
  "bytes@3.1.2": "index.js",
  "minimist@1.2.8": "index.js",
  "quick-lru@7.0.0": "index.js",
  "mustache@4.2.0": "mustache.js",
  "deepmerge@4.3.1": "dist/cjs.js",
  "content-type@1.0.5": "index.js",
};

const TESTS = /^(?:tests?|spec|__tests__)(?:\.|$)/;

/** Installs a package in an empty folder, and moves it out of node_modules without its tests. Returns its path. */
function fetchPackage(name, folder) {
  fs.writeFileSync(path.join(folder, "package.json"), "{}");
  execFileSync(
    "npm",
    ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--silent", name],
    {
      cwd: folder,
      shell: process.platform === "win32",
    },
  );
  const project = path.join(folder, name.split("@")[0]);
  fs.renameSync(path.join(folder, "node_modules", name.split("@")[0]), project);
  for (const entry of fs.readdirSync(project))
    if (TESTS.test(entry)) fs.rmSync(path.join(project, entry), { recursive: true });
  return project;
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

module.exports = { fetchPackage, HELD_OUT, median, TESTS, TUNED };
