import fs from "node:fs";
import path from "node:path";
import { onUnix, Workspace } from "./workspace";

const SEEDS = Array.from({ length: Number(process.env.OVERLAY_SEEDS ?? 100) }, (_, index) => index);
const START = { a: "first", "d/a": "inner", "d/b": "", "d/e/b": "deep", "tree/x": "x", "tree/y/z": "z" };

/** The real operations of each seed get a folder of their own. The contained ones share one, which must stay as it is. */
function casesFor(effects, folder) {
  return `const { takeOperations } = require("./file-operations");
    module.exports = {
      effects: "${effects}",
      seed: (seed) => seed,
      run: async (seed) => (process.chdir(${folder}), "RESULTS\\n" + (await takeOperations(60))),
      examples: ${JSON.stringify(Object.fromEntries(SEEDS.map((seed) => [seed, seed])))},
    };`;
}

onUnix("random file operations give the same results and errors on the overlay as on a real folder", () => {
  const project = new Workspace({
    "file-operations.js": fs.readFileSync(path.join(__dirname, "fixtures", "file-operations.js")),
    "real.cases.js": casesFor("real", '"real/" + seed'),
    "overlay.cases.js": casesFor("contained", '"shared"'),
  });
  for (const folder of ["shared", ...SEEDS.map((seed) => `real/${seed}`)]) {
    new Workspace(START, project.path(folder));
    fs.symlinkSync("d", project.path(`${folder}/link`));
  }
  const before = project.snapshot(/^shared/);
  expect(project.json("check").cases.filter(({ verdict }) => verdict !== "new")).toEqual([]);

  const linesOf = (kind, seed) =>
    project.read(`${kind}.${seed}.received.txt`).split("RESULTS\n")[1].split("\n");
  // After one difference the two folders are no longer alike, so only the first of each seed tells anything.
  const differences = SEEDS.flatMap((seed) => {
    const [real, overlay] = [linesOf("real", seed), linesOf("overlay", seed)];
    const at = [...real, ...overlay].findIndex((_, index) => real[index] !== overlay[index]);
    return at < 0 ? [] : { seed, real: real[at], overlay: overlay[at] };
  });
  expect(differences).toEqual([]);
  expect(project.snapshot(/^shared/)).toEqual(before);
  const all = SEEDS.flatMap((seed) => linesOf("real", seed)).join("\n");
  for (const code of ["ENOENT", "EEXIST", "EISDIR", "ENOTDIR", "ENOTEMPTY", "EBADF", "ERR_INVALID_ARG_TYPE"])
    expect(all).toContain(code);
});
