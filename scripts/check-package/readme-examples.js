// The README's first examples, run with the installed package.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { run, writeFiles } = require("./shell");

const CASES_FILE = "price.cases.ts";

/** The README's code blocks that open with their file's name, as `[name, text]`. */
function filesShownIn(readme) {
  return [...readme.matchAll(/^```ts\r?\n(\/\/ (\S+)[^]*?)^```/gm)].map(([, text, name]) => [name, text]);
}

/** Approves what was received, and then makes the README's slip, which `check` must show. */
async function approveAndSlip(assay, folder, price) {
  await assay(["approve", "--all"]);
  await assay(["check"]);
  writeFiles(folder, { "price.ts": price.replace("? 12", "? 13") });
  assert.match((await assay(["check"], 1)).stdout, /^ +\+ .* 26 EUR/m);
}

async function checkReadme(installation) {
  const ours = path.join(installation, "node_modules/golden-assay");
  const shown = new Map(filesShownIn(fs.readFileSync(path.join(ours, "README.md"), "utf8")));
  const price = shown.get("price.ts");

  async function project(name, files) {
    const folder = path.join(installation, name);
    writeFiles(folder, { "package.json": { private: true }, "price.ts": price, ...files });
    await run(folder, ["git", "init"]);
    const main = path.join(ours, "dist/cli/main.js");
    return { folder, assay: (words, status) => run(folder, [process.execPath, main, ...words], status) };
  }

  const pinned = await project("readme-pin", {});
  assert.match((await pinned.assay(["pin"])).stdout, /1 of 1 modules? pinned/);
  await approveAndSlip(pinned.assay, pinned.folder, price);

  const written = await project("readme-cases", { [CASES_FILE]: shown.get(CASES_FILE) });
  await written.assay(["check"], 1);
  await approveAndSlip(written.assay, written.folder, price);
}

module.exports = { checkReadme };
