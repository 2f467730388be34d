// The format of this file is a promise to users: a change to it needs a new version and a migration.
import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { attempt } from "../../core/print/reflection";
import { decodeTyped } from "../../core/saved-text";
import { exerciseFor, type Form } from "../../practice";
import type { Exercise, Files } from "../../practice/exercise";
import { writeAtomically } from "../../store/files";

export const PROGRESS_FILE = ".practice.json";
const VERSION = 2;
/** Only a coach's own kata needs this one, so the others stay readable by release 0.2.0. */
const WITH_OWN_STEPS = 3;
/** Its files stay in this version, which the copy of the tool in their project can read. */
const FIRST_EDITION = 1;
const FINISHED = "finished";

export interface Progress extends Form {
  readonly root: string;
  readonly exercise: Exercise;
  /** The index of the current step. Past the last, the exercise is finished. */
  readonly step: number;
}

/** Looks in a folder and in those above it. */
export function findProgress(folder: string): Progress | undefined {
  const file = path.join(folder, PROGRESS_FILE);
  if (!fs.existsSync(file))
    return path.dirname(folder) === folder ? undefined : findProgress(path.dirname(folder));
  try {
    return { root: folder, ...progressIn(JSON.parse(decodeTyped(fs.readFileSync(file)))) };
  } catch (error) {
    throw new UserError(
      `${file} cannot be read: ${messageOf(error)}. To get it back: git restore ${PROGRESS_FILE}`,
    );
  }
}

export function isInRefactoringStep(folder: string): boolean {
  // Damaged progress is for `assay practice` to report.
  const progress = attempt(() => findProgress(folder)) as Partial<Progress> | undefined;
  return progress?.exercise?.steps[progress.step ?? 0]?.kind === "refactoring";
}

export function saveProgress({
  root,
  kata,
  tdd,
  untested,
  isFirstEdition,
  markdown,
  exercise,
  step,
}: Progress): void {
  const form = isFirstEdition
    ? { version: FIRST_EDITION, kata, tdd }
    : { version: markdown === undefined ? VERSION : WITH_OWN_STEPS, kata, tdd, untested, markdown };
  const saved = { ...form, step: exercise.steps[step]?.name ?? FINISHED };
  writeAtomically(path.join(root, PROGRESS_FILE), `${JSON.stringify(saved, undefined, 2)}\n`);
}

/** The tests that came with the steps so far. */
export function suppliedFiles({ exercise, step }: Progress): Files {
  return Object.fromEntries(
    exercise.steps.slice(0, step + 1).flatMap(({ files = {} }) => Object.entries(files)),
  );
}

function progressIn(saved: unknown): Omit<Progress, "root"> {
  const { version, kata, tdd, untested, markdown, step: name } = Object(saved) as Record<string, unknown>;
  if (version !== VERSION && version !== FIRST_EDITION && version !== WITH_OWN_STEPS)
    throw new Error(
      `its version is ${JSON.stringify(version)}, and this assay reads up to ${WITH_OWN_STEPS}`,
    );
  const form = {
    kata: String(kata),
    tdd: tdd === true,
    untested: untested === true,
    markdown: version === WITH_OWN_STEPS && typeof markdown === "string" ? markdown : undefined,
    isFirstEdition: version === FIRST_EDITION,
  };
  const exercise = exerciseFor(form);
  const step = [...(exercise?.steps.map((each) => each.name) ?? []), FINISHED].indexOf(String(name));
  if (exercise === undefined || step < 0) throw new Error("it names no exercise and step");
  return { ...form, exercise, step };
}
