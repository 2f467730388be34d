// On Linux: makes masters, and then has Windows's Node use them under Wine.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { tarball } = require("../check-package/origins");
const { run, writeFiles } = require("../check-package/shell");
const { commitAll } = require("../check-real-projects/commit");
const { SHOP } = require("./samples");
const { startWine } = require("./wine");

const ROOT = path.join(__dirname, "..", "..");

/** As Git for Windows would, by default. */
function checkOut(repository, folder) {
  return run(repository, ["git", "clone", "--config", "core.autocrlf=true", ".", folder]);
}

async function layOut(scratch, top) {
  writeFiles(top, { "package.json": { private: true } });
  await run(top, [
    "npm",
    "install",
    "--ignore-scripts",
    "--os=win32",
    "--cpu=x64",
    "--no-audit",
    "--no-fund",
    await tarball(scratch),
    // The engines' TextTest suite runs the source with it.
    `esbuild@${require("esbuild").version}`,
  ]);
  const shop = path.join(scratch, "shop");
  const assay = (words, status) =>
    run(shop, [process.execPath, path.join(ROOT, "dist/cli/main.js"), ...words], status);
  writeFiles(shop, SHOP);
  await assay(["pin", "src/price.js", "src/label.ts", "--runs", "200"]);
  await assay(["check"], 1);
  await assay(["approve", "--all"]);
  await commitAll(shop);
  await checkOut(shop, path.join(top, "shop"));
  await checkOut(ROOT, path.join(top, "engines"));
}

async function main() {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "assay-windows-")));
  // The space is there to catch whatever forgets to quote.
  const top = path.join(scratch, "my projects");
  await layOut(scratch, top);
  const wine = await startWine(scratch);
  process.exitCode = await wine.node(path.join(__dirname, "checks.js"), top).finally(wine.stop);
  if (process.exitCode === 0) fs.rmSync(scratch, { recursive: true });
  else console.error(`The projects are kept in ${scratch}`);
}

main().catch((error) => {
  console.error(error.message);
  process.exit(2);
});
