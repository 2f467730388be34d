// Lays out a coach's own code as an exercise.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import { isInside, relativeName } from "../../core/paths";
import { decodeTyped } from "../../core/saved-text";
import { areGreen } from "../../core/verdict";
import { KATA_FILE } from "../../practice/own-kata";
import { withPool } from "../../run/process/pool";
import { PrivateFiles } from "../../run/secrets/private-files";
import type { SearchOptions } from "../../search/inputs";
import { readIfPresent } from "../../store/files";
import { scopeOf } from "../../suites/scope";
import { approve } from "../approve";
import { check } from "../check";
import { protectMasters } from "../init/protect-masters";
import { pinProject } from "../project";
import { PROGRESS_FILE, type Progress } from "./progress";
import { addFiles, howToWork } from "./scaffold";

const NEVER_COPIED = new RegExp(
  `^(?:\\.git|node_modules|${KATA_FILE}|STEP\\.md|${PROGRESS_FILE})$|\\.received\\.`,
  "i",
);
const OF_A_SUITE = /\.(?:approved\.\w+|cases\.\w+|inputs\.json)$/;
const PINNING_SECONDS = { seconds: 20, total: 90 };

/** Empty if the coach has written none. */
export function stepsIn(folder: string): string {
  const name = fs.readdirSync(folder).find((each) => each.toLowerCase() === KATA_FILE.toLowerCase());
  const bytes = name === undefined ? undefined : readIfPresent(path.join(folder, name));
  return bytes ? decodeTyped(bytes) : "";
}

/** Returns the private files that it left behind. */
export async function layOutOwnKata(
  folder: string,
  { root, untested, exercise }: Progress,
  search: SearchOptions,
): Promise<string[]> {
  if (isInside(root, folder))
    throw new UserError(
      "The exercise cannot lie inside the folder that it is made from. Name a new folder beside it.",
    );
  // A learner's copy is committed and passed around, so what git ignores stays behind.
  const privateFiles = new PrivateFiles({ root: folder });
  const isPrivate = (file: string): boolean =>
    /^\.env(?:\..*local)?$/.test(path.basename(file)) ||
    (privateFiles.isIgnored(file) && !privateFiles.isIgnored(folder, "/"));
  const leftBehind: string[] = [];
  const isWanted = (file: string): boolean => {
    if (file === folder) return true;
    if (NEVER_COPIED.test(path.basename(file)) || (untested && OF_A_SUITE.test(file))) return false;
    if (!isPrivate(file)) return true;
    leftBehind.push(relativeName(folder, file));
    return false;
  };
  fs.cpSync(folder, root, { recursive: true, dereference: true, filter: isWanted });
  // The code may need its packages before the learner has installed any.
  const packages = path.join(folder, "node_modules");
  if (fs.existsSync(packages)) fs.symlinkSync(packages, path.join(root, "node_modules"), "junction");
  addFiles(root, {
    "PRACTICE.md": `# ${exercise.title}\n\n${`${exercise.introduction}\n\n`.trimStart()}${howToWork("for any code")}`,
  });
  fs.appendFileSync(path.join(root, ".gitignore"), "\nnode_modules\n");
  protectMasters(root, ["*.approved.*"]);
  if (untested) return leftBehind;
  if (scopeOf({ root }).project.suiteFiles.length === 0) await pinAndApprove(root, search);
  const result = await withPool(DEFAULT_TIMEOUT_MS, (pool) => check(scopeOf({ root }), pool));
  if (!areGreen(result.cases))
    throw new UserError(`The golden masters in ${folder} are not green. Run assay check there first.`);
  return leftBehind;
}

/** An exercise keeps what the code does today, bugs and all, so that is approved unread. */
export async function pinAndApprove(root: string, { seed, onProgress }: SearchOptions): Promise<void> {
  const { results } = await pinProject(root, [], {
    ...PINNING_SECONDS,
    seed,
    onProgress,
    mocks: [],
    secrets: [],
  });
  if (results.every(({ scripts }) => scripts.length === 0))
    throw new UserError(
      "Nothing in the code could be pinned. Run assay pin on it to see why, or bring cases and masters with it.",
    );
  await approve(scopeOf({ root }), { all: true, prune: false, upgrade: false });
}
