import type { FoundFile } from "../suites/found-files";
import { namedCases } from "../suites/open";
import type { Scope } from "../suites/scope";
import { isSelected, requireAllMatched } from "../suites/selection";

/** The received files that the filters select, whether we or the approvals package wrote them. */
export function pendingIn(scope: Scope): FoundFile[] {
  const { project, selection } = scope;
  // A case with nothing pending is still a match.
  if (selection.filters.length > 0) requireAllMatched(selection, namedCases(scope));
  return [...project.stored.values()]
    .flat()
    .filter((file) => file.role === "received" && isSelected(file, selection))
    .sort((a, b) => (a.received < b.received ? -1 : 1));
}
