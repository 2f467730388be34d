import path from "node:path";
import { UserError } from "../core/errors";
import { exerciseFor, KATAS } from "../practice";
import type { Exercise } from "../practice/exercise";
import { objectionReport } from "../report/practice/objection";
import * as reports from "../report/practice/steps";
import type { Difference } from "../workflows/diff/findings";
import { designOfStep } from "../workflows/practice/code";
import { nextHints } from "../workflows/practice/hints";
import { advance, goBack, skip } from "../workflows/practice/moves";
import { objectionTo, type Attempt } from "../workflows/practice/objections";
import { findProgress, type Progress } from "../workflows/practice/progress";
import { startPractice } from "../workflows/practice/start";
import { restoreTests } from "../workflows/practice/tests";
import { DEFAULT_SEARCH } from "./options";
import { withProgress } from "./progress";
import { EXIT, print, terminalStyle } from "./terminal";

type Action = (attempt: Attempt) => Promise<{ report: string; isRefused?: boolean }>;

const style = terminalStyle();

const ACTIONS: Readonly<Record<string, Action>> = {
  async next(attempt) {
    const { progress, step } = attempt;
    const excused: Difference[] = [];
    const objection = await objectionTo({ ...attempt, onExcused: (some) => excused.push(...some) });
    if (objection) return { report: objectionReport(objection, progress, style), isRefused: true };
    const design = await designOfStep(progress.root).catch(() => undefined);
    await advance(progress, step);
    return { report: reports.advanceReport(progress, step, { design, excused }, style) };
  },
  status: async ({ progress }) => ({
    report: reports.stepReport(progress, style, await designOfStep(progress.root)),
  }),
  hint: async ({ progress, step }) => ({
    report: reports.hintReport(await nextHints(progress.root, step), step, style),
  }),
  back: async ({ progress, step }) => ({
    report: reports.backReport(progress, await goBack(progress, step), style),
  }),
  skip: async (attempt) => ({ report: reports.skipReport(attempt.progress, await skip(attempt), style) }),
  restore: ({ progress }) => Promise.resolve({ report: reports.restoreReport(restoreTests(progress)) }),
};

export async function run(
  word: string | undefined,
  folder: string | undefined,
  { tdd = false, untested = false, runs = DEFAULT_SEARCH.runs },
): Promise<void> {
  const action = Object.hasOwn(ACTIONS, word ?? "status") ? ACTIONS[word ?? "status"] : undefined;
  if (word !== undefined && action === undefined) {
    const root = path.resolve(folder ?? (KATAS.includes(word) ? word : `${path.resolve(word)}-practice`));
    const started = await withProgress(
      (onProgress) => startPractice({ kata: word, tdd, untested }, root, { ...DEFAULT_SEARCH, onProgress }),
      false,
    );
    return finish({ report: reports.startReport(started, path.relative("", root), style) });
  }
  if (word !== undefined && (folder !== undefined || tdd || untested))
    throw new UserError(`\`assay practice ${word}\` takes nothing more.`);
  const progress = findProgress(process.cwd());
  if (progress && action) return finish(await perform(action, progress, runs));
  if (word !== undefined) throw new UserError("This folder is in no exercise. To see them: assay practice");
  finish({ report: reports.katasReport(everyExercise(), style) });
}

function perform(action: Action, progress: Progress, runs: number): ReturnType<Action> {
  const step = progress.exercise.steps[progress.step];
  if (step !== undefined)
    return withProgress((onProgress) =>
      action({ progress, step, search: { ...DEFAULT_SEARCH, runs, onProgress } }),
    );
  const report =
    action === ACTIONS.restore
      ? reports.restoreReport(restoreTests(progress))
      : reports.stepReport(progress, style);
  return Promise.resolve({ report });
}

function finish({ report, isRefused }: Awaited<ReturnType<Action>>): void {
  print(report);
  process.exitCode = isRefused ? EXIT.differs : EXIT.same;
}

function everyExercise(): [string, Exercise][] {
  return KATAS.flatMap((kata) =>
    [false, true].flatMap((tdd): [string, Exercise][] => {
      const exercise = exerciseFor({ kata, tdd, untested: false });
      return exercise ? [[tdd ? `${kata} --tdd` : kata, exercise]] : [];
    }),
  );
}
