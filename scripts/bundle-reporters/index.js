// Bundles the diff-tool reporters of the approvals package, which would otherwise bring users about 400 packages.
const fs = require("node:fs");
const path = require("node:path");

const NOTICE = `approvals-reporters.js holds parts of the npm package approvals ${require("approvals/package.json").version},
copyright Llewellyn Falco and Jason Jarrett, under the licence below. They were changed by bundling: their logging is
removed, and shelljs is replaced.`;

module.exports = function bundleReporters(folder) {
  require("esbuild").buildSync({
    entryPoints: [path.join(__dirname, "reporters.js")],
    outfile: path.join(folder, "approvals-reporters.js"),
    bundle: true,
    platform: "node",
    target: "node20",
    alias: { shelljs: path.join(__dirname, "shelljs.js") },
    drop: ["console"],
    banner: { js: `/* ${NOTICE.replace("below", "in LICENSE-approvals.txt")} */` },
  });
  const licence = fs.readFileSync(path.join(__dirname, "Apache-2.0.txt"), "utf8");
  fs.writeFileSync(path.join(folder, "LICENSE-approvals.txt"), `${NOTICE}\n${licence}`);
};
