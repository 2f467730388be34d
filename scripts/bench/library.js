// Mutating a real library, whose masters `pin` has found.
const fs = require("node:fs");
const path = require("node:path");
const { command, race } = require("./measure");
const { install, stryker } = require("./peers");
const { ASSAY, Project } = require("./project");

async function library() {
  const installed = path.join(install("json5", "--ignore-scripts json5@2.2.3"), "json5", "lib");
  const names = ["index.js", "parse.js", "stringify.js", "unicode.js", "util.js"];
  const project = new Project(
    Object.fromEntries(names.map((name) => [`lib/${name}`, fs.readFileSync(path.join(installed, name))])),
  );
  project.run(process.execPath, ASSAY, "pin", "lib/index.js", "--seconds", "30");
  const { words, files } = stryker(["lib/*.js"]);
  project
    .pin()
    .write({ ...files, "approvals/approvals.test.js": `require("golden-assay/jest").testCases(__dirname);` });
  const results = await race(
    [
      command("assay strength on json5", project, [ASSAY, "strength"], { status: 1 }),
      command("Stryker 9.6, on the same masters under Jest", project, words),
    ],
    0,
  );
  for (const result of results) result.label += `, ${/([\d,]+) mutant/.exec(result.output)[1]} mutants`;
  return {
    results,
    targets: [{ what: "strength / Stryker", value: results[0].ms / results[1].ms, atMost: 0.1 }],
  };
}

module.exports = { library };
