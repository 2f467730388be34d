// Pins a real package of many small modules with the defaults, and then checks it.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { command, race } = require("./measure");
const { fetchPackage } = require("./packages");
const { ASSAY } = require("./project");

/** Nothing was changed on account of it. */
const [PACKAGE, FOLDER] = ["ramda@0.30.1", "es"];

async function measure(count) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "assay-bench-"));
  try {
    const project = { root: fetchPackage(PACKAGE, scratch) };
    // The package has the same code once more, built.
    for (const copy of ["src", "dist"]) fs.rmSync(path.join(project.root, copy), { recursive: true });
    const all = fs.readdirSync(path.join(project.root, FOLDER), { recursive: true });
    const modules = all.filter((name) => name.endsWith(".js")).sort((a, b) => a.localeCompare(b, "en"));
    const words = [ASSAY, "pin", ...modules.slice(0, count).map((name) => path.join(FOLDER, name))];
    const [pinned] = await race(
      [command(`assay pin, ${count} modules`, project, [...words, "--total", "600"])],
      0,
    );
    console.log(pinned.output.match(/.*modules pinned.*/)[0]);
    spawnSync(process.execPath, [ASSAY, "approve", "--all"], { cwd: project.root });
    const [checked] = await race([command("assay check", project, [ASSAY], { says: /same/ })], 1);
    return { pinned, checked, share: Number(/reached \((\d+)%/.exec(pinned.output)[1]) };
  } finally {
    if (!process.env.KEEP) fs.rmSync(scratch, { recursive: true });
  }
}

async function project() {
  const sizes = [];
  for (const count of (process.env.MODULES ?? "20,200").split(",")) sizes.push(await measure(Number(count)));
  const { pinned, checked, share } = sizes.at(-1);
  return {
    results: sizes.flatMap((each) => [each.pinned, each.checked]),
    targets: [
      { what: "seconds to pin", value: pinned.ms / 1000, atMost: 600 },
      { what: "MiB to pin", value: pinned.mib, atMost: 1536 },
      { what: "% of branches missed", value: 100 - share, atMost: 20 },
      { what: "seconds to check", value: checked.ms / 1000, atMost: 10 },
    ],
  };
}

module.exports = { project };
