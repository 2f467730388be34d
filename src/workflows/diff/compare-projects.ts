import { both, bothAtOnce, SIDE_NAMES, type Both } from "../../core/both";
import { UserError } from "../../core/errors";
import { crash } from "../../core/outputs";
import type { Pool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import type { ChangedCode } from "../../search/changed-code";
import type { SuiteFile } from "../../suites/found-files";
import { openSuite, relevantAmong, requireMatches } from "../../suites/open";
import type { Scope } from "../../suites/scope";
import { isSelected } from "../../suites/selection";
import type { Counterpart, Suite } from "../../suites/suite";
import { compareSuite } from "./compare-suite";
import { withShareOfTime, type CompareOptions } from "./comparison";
import { movedFrom } from "./counterparts";
import { merged, type Caveat, type Findings } from "./findings";

/** Compares each of these files of the new side with its counterpart on the old side. */
export async function compareProjects(
  scopes: Both<Scope>,
  files: readonly SuiteFile[],
  pool: Pool,
  options: CompareOptions,
  changes: ChangedCode,
): Promise<Findings> {
  const oldFiles = new Map(scopes.before.project.suiteFiles.map((file) => [file.id, file]));
  const remaining = new Set(scopes.after.project.suiteFiles.map(({ id }) => id));
  const departedFiles = [...oldFiles.values()].filter(({ id }) => !remaining.has(id));
  const [departed, opened] = await Promise.all([
    pool.map(departedFiles, (file, runner) => openSuite(scopes.before, file, runner)),
    pool.map(files, (file, runner) => openSuite(scopes.after, file, runner)),
  ]);
  requireMatches(opened, scopes.after.selection);

  const moved = new Set<SuiteFile | undefined>();
  const relevant = relevantAmong(opened, scopes.after.selection);
  const compared = await pool.map(relevant, async (suite, runner): Promise<Partial<Findings>> => {
    if (suite.kind === "broken")
      return { problems: [{ id: suite.file.id, side: "after" as const, crash: suite.crash }] };
    if (suite.cases.length === 0) return {};
    const old = oldFiles.get(suite.file.id) ?? movedFrom(departed, suite);
    moved.add(old);
    if (options.allowance?.isSpent) return { caveats: [{ id: suite.file.id, kind: "no time" }] };
    const timed = withShareOfTime(options, relevant.length - relevant.indexOf(suite));
    const helpers = pool.runners.filter((each) => each !== runner);
    return compareWithOld(suite.using(runner), old, scopes, { options: timed, changes, helpers }).catch(
      asProblem(suite),
    );
  });

  const gone =
    scopes.after.selection.filters.length > 0 ? [] : departed.filter(({ file }) => !moved.has(file));
  const removed = gone.flatMap((suite) =>
    suite.kind === "suite" ? suite.cases.map(({ id }) => id) : suite.file.id,
  );
  return merged([...compared, { removed }]);
}

/** Runs the suites of a third tree on two sides that have none. */
export async function compareThrough(
  source: Scope,
  scopes: Both<Scope>,
  files: readonly SuiteFile[],
  pool: Pool,
  options: CompareOptions,
  changes: ChangedCode,
): Promise<Findings> {
  const opened = await pool.map(files, (file, runner) => openSuite(source, file, runner));
  requireMatches(opened, source.selection);
  const compared = await pool.map(
    relevantAmong(opened, source.selection),
    async (found, runner): Promise<Partial<Findings>> => {
      const { id } = found.file;
      if (found.kind === "broken") return { problems: [{ id, crash: found.crash }] };
      if (found.cases.length === 0) return {};
      if (options.allowance?.isSpent) return { caveats: [{ id, kind: "no time" }] };
      const [suite, timed] = [
        found.using(runner),
        withShareOfTime(options, opened.length - opened.indexOf(found)),
      ];
      const others = await bothAtOnce((side) => suite.counterpartIn(scopes[side].version));
      const problems = SIDE_NAMES.flatMap((side) =>
        others[side].kind === "crashed" ? { id, side, crash: others[side] } : [],
      );
      if (problems.length > 0) return { problems };
      const sides = both((side) => ({
        suite: (others[side] as Counterpart).suite,
        version: scopes[side].version,
      }));
      const findings = await compareSuite(suite, sides, timed, changes).catch(asProblem(suite));
      return merged([{ caveats: [{ id, kind: "cases from the working tree" }] }, findings]);
    },
  );
  return merged(compared);
}

function asProblem({ file }: Suite): (error: unknown) => Partial<Findings> {
  return (error) => {
    if (error instanceof UserError)
      return { problems: [{ id: file.id, side: "after", crash: crash(error.message) }] };
    throw error;
  };
}

async function compareWithOld(
  suite: Suite,
  old: SuiteFile | undefined,
  { before, after }: Both<Scope>,
  {
    options,
    changes,
    helpers,
  }: { options: CompareOptions; changes: ChangedCode; helpers: readonly Runner[] },
): Promise<Partial<Findings>> {
  const { id } = suite.file;
  const caveats: Caveat[] = [];
  if (old === undefined) caveats.push({ id, kind: "borrowed cases file" });
  else if (old.id !== id) caveats.push({ id, kind: "moved cases file", from: old.id });
  const counterpart = await suite.counterpartIn(before.version, old);
  if (counterpart.kind === "crashed")
    return { caveats, problems: [{ id, side: "before", crash: counterpart }] };
  for (const file of counterpart.sharedFiles) caveats.push({ id, kind: "shared path", file });

  const oldIds = new Set(counterpart.cases.map((each) => each.id));
  const newIds = new Set(suite.allCases.map((each) => each.id));
  const added = suite.cases.filter((each) => !oldIds.has(each.id));
  const removed = counterpart.cases.filter(
    (each) => !newIds.has(each.id) && isSelected(each, after.selection),
  );
  const sides = {
    before: { suite: counterpart.suite, version: before.version, helpers },
    after: { suite, version: after.version, helpers },
  };
  return merged([
    { caveats, added: added.map((each) => each.id), removed: removed.map((each) => each.id) },
    await compareSuite(suite, sides, options, changes),
  ]);
}
