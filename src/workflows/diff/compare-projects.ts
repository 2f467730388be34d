import type { Both } from "../../core/both";
import { UserError } from "../../core/errors";
import { crash } from "../../core/outputs";
import type { Pool } from "../../run/process/pool";
import type { SearchOptions } from "../../search/inputs";
import type { SuiteFile } from "../../suites/found-files";
import { openSuite, relevantAmong, requireMatches } from "../../suites/open";
import type { Scope } from "../../suites/scope";
import { isSelected } from "../../suites/selection";
import type { Suite } from "../../suites/suite";
import { compareSuite } from "./compare-suite";
import { movedFrom } from "./counterparts";
import { merged, type Caveat, type Findings } from "./findings";

/** Compares each of these files of the new side with its counterpart on the old side. */
export async function compareProjects(
  scopes: Both<Scope>,
  files: readonly SuiteFile[],
  pool: Pool,
  options: SearchOptions,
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
  const compared = await pool.map(relevantAmong(opened, scopes.after.selection), async (suite, runner) => {
    const problem = { id: suite.file.id, side: "after" } as const;
    if (suite.kind === "broken") return { problems: [{ ...problem, crash: suite.crash }] };
    if (suite.cases.length === 0) return {};
    const old = oldFiles.get(suite.file.id) ?? movedFrom(departed, suite);
    moved.add(old);
    return compareWithOld(suite.using(runner), old, scopes, options).catch((error: unknown) => {
      if (error instanceof UserError) return { problems: [{ ...problem, crash: crash(error.message) }] };
      throw error;
    });
  });

  const gone =
    scopes.after.selection.filters.length > 0 ? [] : departed.filter(({ file }) => !moved.has(file));
  const removed = gone.flatMap((suite) =>
    suite.kind === "suite" ? suite.cases.map(({ id }) => id) : suite.file.id,
  );
  return merged([...compared, { removed }]);
}

async function compareWithOld(
  suite: Suite,
  old: SuiteFile | undefined,
  { before, after }: Both<Scope>,
  options: SearchOptions,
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
    before: { suite: counterpart.suite, version: before.version },
    after: { suite, version: after.version },
  };
  return merged([
    { caveats, added: added.map((each) => each.id), removed: removed.map((each) => each.id) },
    await compareSuite(suite, sides, options),
  ]);
}
