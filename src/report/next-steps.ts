import { commandLine, type Style } from "./style";

/** What to type next, and why. */
export interface NextStep {
  readonly advice: string;
  readonly words: readonly string[];
}

export function stepLines(steps: readonly NextStep[], style: Style): string[] {
  return advisable(steps).map(({ advice, words }) => `${advice}: ${commandLine(style, ...words)}`);
}

/** In an exercise's refactoring step, a change of behaviour is to be undone, and never approved. */
export function mayAdviseApproving(): boolean {
  const { isInRefactoringStep } =
    require("../workflows/practice/progress") as typeof import("../workflows/practice/progress");
  return !isInRefactoringStep(process.cwd());
}

export function advisable(steps: readonly NextStep[]): readonly NextStep[] {
  const others = steps.filter(({ words: [command] }) => command !== "approve" && command !== "review");
  if (others.length === steps.length || mayAdviseApproving()) return steps;
  return [
    ...others,
    {
      advice: "This step keeps behaviour, so undo your edit, or go back to its start",
      words: ["practice", "back"],
    },
  ];
}
