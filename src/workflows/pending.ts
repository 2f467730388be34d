import type { Filters } from "../suites/filters";
import type { FoundFile, Project } from "../suites/project";
import { textTests } from "./open-suites";

/** The received files that the filters select, whether we or the approvals package wrote them. */
export function pendingIn(project: Project, filters: Filters): FoundFile[] {
  if (!filters.isEmpty && project.textTests.length > 0) textTests().wantedTests(project, filters);
  // Approved files go through the filters too: a case with nothing pending is still a match.
  return [...project.stored.values()]
    .flat()
    .filter((file) => filters.accept(file) && file.role === "received")
    .sort((a, b) => (a.received < b.received ? -1 : 1));
}
