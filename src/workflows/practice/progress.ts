// The format of this file is a promise to users: a change to it needs a new version and a migration.
import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { decodeTyped } from "../../core/saved-text";
import { exerciseFor } from "../../practice";
import type { Exercise } from "../../practice/exercise";
import { writeAtomically } from "../../store/files";

export const PROGRESS_FILE = ".practice.json";
const VERSION = 1;
const FINISHED = "finished";

export interface Progress {
  readonly root: string;
  readonly kata: string;
  readonly tdd: boolean;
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

export function saveProgress({ root, kata, tdd, exercise, step }: Progress): void {
  const saved = { version: VERSION, kata, tdd, step: exercise.steps[step]?.name ?? FINISHED };
  writeAtomically(path.join(root, PROGRESS_FILE), `${JSON.stringify(saved, undefined, 2)}\n`);
}

function progressIn(saved: unknown): Omit<Progress, "root"> {
  const { version, kata, tdd, step: name } = Object(saved) as Record<string, unknown>;
  if (version !== VERSION)
    throw new Error(`its version is ${JSON.stringify(version)}, and this assay reads ${VERSION}`);
  const exercise = exerciseFor(String(kata), tdd === true);
  const step = [...(exercise?.steps.map((each) => each.name) ?? []), FINISHED].indexOf(String(name));
  if (exercise === undefined || step < 0) throw new Error("it names no exercise and step");
  return { kata: String(kata), tdd: tdd === true, exercise, step };
}
