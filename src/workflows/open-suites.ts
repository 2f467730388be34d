import { UserError } from "../core/errors";
import { lazy } from "../core/lazy";
import type { Crash } from "../core/outcome";
import type { Pool } from "../run/pool";
import type { Runner } from "../run/runner";
import type { Filters } from "../suites/filters";
import type { CasesFile, Project } from "../suites/project";
import { suiteOf, type Suite } from "../suites/suite";

interface BrokenFile {
  readonly file: CasesFile;
  readonly crash: Crash;
}

/** What concerns TextTest is loaded only by a project that has such a suite. */
export const textTests = lazy(() => require("./texttest") as typeof import("./texttest"));

export function requireCases(project: Project, folder = project.root): void {
  if (project.casesFiles.length + project.textTests.length > 0) return;
  throw new UserError(
    `No cases found: there is no *.cases.ts or *.cases.js file, and no TextTest suite, under ${folder}.\nTo put some code under test: assay init <module>`,
  );
}

/**
 * Loads each cases file that the filters may want, and gives `use` the part of it that they do.
 * A broken file is reported unless the filters are plainly about other files.
 */
export async function forEachSuite<Result>(
  project: Project,
  filters: Filters,
  pool: Pool,
  use: (suite: Suite, runner: Runner) => Promise<Result> | Result,
): Promise<{ results: Result[]; broken: BrokenFile[] }> {
  const broken: BrokenFile[] = [];
  const files = project.casesFiles.filter((file) => filters.mayMatchIn(file));
  const results = await pool.map(files, async (file, runner) => {
    const suite = suiteOf(project, file, await runner.open(file.path));
    if (suite.kind === "suite") return [await use(narrowed(suite, filters), runner)];
    broken.push({ file, crash: suite });
    return [];
  });
  broken.sort((a, b) => files.indexOf(a.file) - files.indexOf(b.file));
  const wanted = broken.filter(({ file }) =>
    [{ ...file, base: file.stem }, ...(project.stored.get(file.stem) ?? [])].some((known) =>
      filters.accept(known),
    ),
  );
  return { results: results.flat(), broken: filters.areAllMatched ? wanted : broken };
}

function narrowed(suite: Suite, filters: Filters): Suite {
  return {
    ...suite,
    cases: suite.cases.filter((candidate) => filters.select(candidate)),
    leftovers: suite.leftovers.filter((candidate) => filters.select(candidate)),
  };
}
