// The steps of a check that follow loading. Jest and the command both go through them.
import type { Crash, Outcome } from "../core/outcome";
import { crashedCase, judgedCase, type CaseResult } from "../core/verdict";
import { discard } from "../store/files";
import { judge } from "../store/judge";
import { relativeName } from "../core/paths";
import type { CasesFile, FoundFile, Project } from "../suites/project";
import type { Case, Suite } from "../suites/suite";

export function judgeCase(
  suite: Suite,
  { id, masters }: Case,
  outcome: Outcome,
  forPage = false,
): CaseResult {
  const master = outcome.kind === "crashed" ? undefined : masters[outcome.kind];
  for (const { received } of Object.values(masters)) if (received !== master?.received) discard(received);
  if (outcome.kind === "crashed") return crashedCase(id, outcome);
  const mismatch = judge(masters[outcome.kind], outcome, {
    forPage,
    exactLineEndings: suite.plan.exactLineEndings,
  });
  return judgedCase(
    id,
    mismatch ? [mismatch] : [],
    outcome.kind === "text" ? outcome.thrown?.stack : undefined,
  );
}

/** What a file gave before it broke is stale, and must not be approved. */
export function judgeBrokenFile(project: Project, file: CasesFile, crash: Crash): CaseResult {
  discardReceived(project.stored.get(file.stem) ?? []);
  return crashedCase(relativeName(project.root, file.path), crash);
}

/** Names the orphans among a suite's leftovers, and clears away the received files of cases that are gone. */
export function judgeLeftovers(leftovers: readonly FoundFile[]): CaseResult[] {
  discardReceived(leftovers);
  return leftovers
    .filter(({ role }) => role === "approved")
    .map(({ id, result, approved }) => ({
      id: result === undefined ? id : `${id}/${result}`,
      verdict: "orphaned",
      mismatches: [],
      orphan: approved,
    }));
}

function discardReceived(files: readonly FoundFile[]): void {
  for (const { role, received } of files) if (role === "received") discard(received);
}
