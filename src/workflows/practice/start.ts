import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors";
import { lazy } from "../../core/lazy";
import { exerciseFor, KATAS, type Form } from "../../practice";
import { git } from "../../run/versions/git";
import { onExit } from "../../run/process/on-exit";
import type { SearchOptions } from "../../search/inputs";
import { isFolder } from "../../store/files";
import { commitAll } from "./history";
import { saveProgress, type Progress } from "./progress";
import { beginStep, scaffold } from "./scaffold";

const ownKata = lazy(() => require("./own-kata") as typeof import("./own-kata"));

export interface Started {
  readonly progress: Progress;
  /** A coach's files that were not copied, since they may be private. */
  readonly leftBehind: readonly string[];
}

/** Makes an exercise's project in a new or empty folder. If that fails, the folder is left as it was. */
export async function startPractice(given: Form, root: string, search: SearchOptions): Promise<Started> {
  const { tdd, untested } = given;
  const folder = KATAS.includes(given.kata) ? undefined : path.resolve(given.kata);
  if (folder !== undefined && !isFolder(folder))
    throw new UserError(
      `There is no kata "${given.kata}". Choose from ${KATAS.join(", ")}, or name a folder of your own code.`,
    );
  const form =
    folder === undefined
      ? given
      : { ...given, kata: path.basename(folder), markdown: ownKata().stepsIn(folder) };
  if (tdd && untested)
    throw new UserError("--tdd starts with no code, so there is nothing for --untested to pin. Choose one.");
  const exercise = exerciseFor(form);
  if (exercise === undefined || (tdd && folder)) throw new UserError("Only bowling has a --tdd form.");
  if (fs.existsSync(root) && (!isFolder(root) || fs.readdirSync(root).length > 0)) {
    throw new UserError(`${root} is not an empty folder. Name a new one.`);
  }

  const progress = { ...form, root, exercise, step: 0 };
  const created = fs.mkdirSync(root, { recursive: true });
  let isReady = false;
  const undoUnlessReady = onExit(() => {
    if (isReady) return;
    const ours = created ? [created] : fs.readdirSync(root).map((name) => path.join(root, name));
    for (const each of ours) fs.rmSync(each, { recursive: true, force: true });
  });
  try {
    if (folder === undefined) scaffold(progress);
    const leftBehind = folder === undefined ? [] : await ownKata().layOutOwnKata(folder, progress, search);
    beginStep(root, exercise.steps[0]);
    saveProgress(progress);
    await git(root, ["init", "--quiet"]);
    await commitAll(root, `Start the ${form.kata} exercise`);
    isReady = true;
    return { progress, leftBehind };
  } finally {
    undoUnlessReady();
  }
}
