import type { CaseResult } from "../core/verdict";
import { relativeName } from "../core/paths";
import type { Scope } from "../suites/scope";
import { isSelected, selectionOf } from "../suites/selection";
import type { BrokenSuite, Suite } from "../suites/suite";

type Checked = { readonly suite: Suite | BrokenSuite; readonly cases: readonly CaseResult[] };

/**
 * The shortest filters that make `approve` take what a check has shown, and no other received file. No filters stand
 * for all, and if there are none that do it, each case must be named.
 */
export function filtersForShown(
  { project, selection }: Scope,
  checked: readonly Checked[],
): string[] | undefined {
  const isFailure = ({ verdict }: CaseResult): boolean => verdict !== "same";
  const failing = checked.filter(({ cases }) => cases.some(isFailure));
  // Another shard's files may be on this machine by the time that the advice is taken.
  if (failing.length === 0 || selection.shard) return undefined;
  const seen = new Set(
    checked.flatMap(({ suite }) => [
      ...suite.leftovers.map(({ received }) => received),
      ...(suite.kind === "suite" ? suite.cases.flatMap(({ received }) => received) : []),
    ]),
  );
  const others = [...project.stored.values()]
    .flat()
    .filter(({ role, received }) => role === "received" && !seen.has(received));
  const given = selection.filters.map(({ text }) => text);
  const files = failing.map(({ suite }) => relativeName(project.root, suite.file.path));
  return (given.length > 0 ? [given] : [[], files]).find(
    (words) => !others.some((file) => isSelected(file, selectionOf(project, words))),
  );
}
