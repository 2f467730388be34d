import path from "node:path";
import { UserError } from "../core/errors";
import { exerciseFor, KATAS } from "../practice";
import type { Exercise } from "../practice/exercise";
import { advanceReport, katasReport, objectionReport, startReport, stepReport } from "../report/practice";
import { advance } from "../workflows/practice/next";
import { findProgress } from "../workflows/practice/progress";
import { startPractice } from "../workflows/practice/start";
import { DEFAULT_SEARCH } from "./options";
import { withProgress } from "./progress";
import { EXIT, print, terminalStyle } from "./terminal";

export async function run(
  kata: string | undefined,
  folder: string | undefined,
  { tdd = false },
): Promise<void> {
  if (kata === "next") {
    if (folder !== undefined || tdd) throw new UserError("`assay practice next` takes nothing more.");
    process.exitCode = await next();
    return;
  }
  const style = terminalStyle();
  if (kata === undefined) print(katasReport(everyExercise(), style));
  else {
    const progress = await startPractice(kata, path.resolve(folder ?? kata), tdd);
    print(startReport(progress, path.relative("", progress.root), style));
  }
  process.exitCode = EXIT.same;
}

async function next(): Promise<number> {
  const progress = findProgress(process.cwd());
  if (progress === undefined)
    throw new UserError("This folder is in no exercise. To see them: assay practice");
  const style = terminalStyle();
  const step = progress.exercise.steps[progress.step];
  if (step === undefined) {
    print(stepReport(progress, style));
    return EXIT.same;
  }
  const objection = await withProgress((onProgress) =>
    advance(progress, step, { ...DEFAULT_SEARCH, onProgress }),
  );
  print(objection ? objectionReport(objection, style) : advanceReport(progress, style));
  return objection ? EXIT.differs : EXIT.same;
}

function everyExercise(): [string, Exercise][] {
  return KATAS.flatMap((kata) =>
    [false, true].flatMap((tdd): [string, Exercise][] => {
      const exercise = exerciseFor(kata, tdd);
      return exercise ? [[tdd ? `${kata} --tdd` : kata, exercise]] : [];
    }),
  );
}
