import { hasCallerDifference } from "./findings";
import type { DiffResult } from ".";

/** `doubtful` passes, unless the comparison is strict. */
export type DiffVerdict = "not compared" | "differs" | "could not tell" | "doubtful" | "same";

export function verdictOfDiff(result: DiffResult): DiffVerdict {
  const { problems, differences, unstable, inputsDiffering, reach, read, upgrades, caveats, overlooked } =
    result;
  if (problems.length > 0) return "not compared";
  const isUnexplained = inputsDiffering > 0 && differences.length === 0;
  if (hasCallerDifference(result) || unstable.length > 0 || isUnexplained) return "differs";
  if (caveats.some(({ kind }) => kind === "no time")) return "could not tell";
  const hasChanged = reach.changed + reach.unloaded.length + upgrades.length > 0;
  const isTraced = caveats.every(({ kind }) => kind !== "not traced");
  const hasRunSome = reach.reached + read.length > 0 || upgrades.some(({ isCompared }) => isCompared);
  // Whoever chose the cases asked only about those, whatever has changed elsewhere.
  const isAnswered = result.isNarrowed && (result.hasCalledCode || result.loaded.length === 0);
  if (hasChanged && isTraced && !hasRunSome && !isAnswered) return "could not tell";
  const hasGaps =
    reach.reached < reach.changed ||
    reach.unloaded.length > 0 ||
    caveats.some(({ kind }) => kind === "lifted") ||
    upgrades.some(({ isCompared }) => !isCompared);
  return hasGaps || overlooked.length > 0 || differences.some(({ grade }) => grade === "odd")
    ? "doubtful"
    : "same";
}
