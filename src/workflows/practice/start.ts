import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors";
import { exerciseFor, KATAS, type Form } from "../../practice";
import { git } from "../../run/versions/git";
import { onExit } from "../../run/process/on-exit";
import { isFolder } from "../../store/files";
import { commitAll } from "./history";
import { saveProgress, type Progress } from "./progress";
import { beginStep, scaffold } from "./scaffold";

/** Makes an exercise's project in a new or empty folder. If that fails, the folder is left as it was. */
export async function startPractice(form: Form, root: string): Promise<Progress> {
  const { kata, tdd, untested } = form;
  if (!KATAS.includes(kata))
    throw new UserError(`There is no kata "${kata}". Choose from ${KATAS.join(", ")}.`);
  if (tdd && untested)
    throw new UserError("--tdd starts with no code, so there is nothing for --untested to pin. Choose one.");
  const exercise = exerciseFor(form);
  if (exercise === undefined) throw new UserError("Only bowling has a --tdd form.");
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
    scaffold(progress);
    beginStep(root, exercise.steps[0]);
    saveProgress(progress);
    await git(root, ["init", "--quiet"]);
    await commitAll(root, `Start the ${kata} exercise`);
    isReady = true;
    return progress;
  } finally {
    undoUnlessReady();
  }
}
