// Cases and matches under the real Mocha.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { run, writeFiles } = require("../check-package/shell");

async function checkMocha(installation) {
  const folder = path.join(installation, "under-mocha");
  const node = (program, words, status) =>
    run(folder, [process.execPath, path.join(installation, "node_modules", program), ...words], status);
  const mocha = async (status) => (await node("mocha/bin/mocha.js", ["fee.test.js"], status)).stdout;
  writeFiles(folder, {
    "package.json": {},
    "fee.js": "exports.fee = (kg) => 5 * kg;",
    "fee.cases.js": `module.exports = { run: require("./fee").fee, examples: { one: 1 } };`,
    "fee.test.js": `const { assertApproved, assertApprovedInline, testCases } = require("golden-assay/mocha");
      const { fee } = require("./fee");
      testCases(__dirname);
      describe("a fee", () => {
        it("in a file", function () { assertApproved(this, fee(2)); });
        it("inline", function () { assertApprovedInline(this, fee(3)); });
      });`,
  });
  await mocha(3);
  await node("golden-assay/dist/cli/main.js", ["approve", "--all"]);
  assert.equal(fs.readFileSync(path.join(folder, "fee.test.a fee in a file.approved.txt"), "utf8"), "10\n");
  assert.match(fs.readFileSync(path.join(folder, "fee.test.js"), "utf8"), /fee\(3\), `15`/);
  assert.match(await mocha(0), /3 passing/);
  writeFiles(folder, { "fee.js": "exports.fee = (kg) => 6 * kg;" });
  assert.match(await mocha(3), /- 15\n.*\+ 18/);
}

module.exports = { checkMocha };
