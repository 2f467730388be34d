import path from "node:path";
import { mutantsOf } from "../../core/code/mutants";
import type { Range } from "../../core/code/syntax";
import type { TracedCode } from "../../core/code/regions";
import { UserError } from "../../core/errors";
import type { Pool } from "../../run/pool";
import { isInside, relativeName } from "../../core/paths";
import { Filters } from "../../suites/filters";
import type { Project } from "../../suites/project";
import { checkEach, resultOf, type CheckResult } from "../check";
import { forEachSuite, requireCases, textTests } from "../open-suites";
import type { SearchOptions } from "../search/inputs";
import { baselineOf } from "./baseline";
import type { Search } from "./hunt";
import { keepHoles } from "./keep";
import { survivorsAmong, unreachedIn, type Survivor } from "./survivors";

interface StrengthOptions extends SearchOptions {
  readonly filters: readonly string[];
  /** Files and folders to confine the mutants to. */
  readonly mutate: readonly string[];
  readonly keep: boolean;
}

export interface StrengthResult {
  readonly kind: "measured";
  readonly root: string;
  readonly seed: number;
  readonly mutants: number;
  readonly survivors: readonly Survivor[];
  readonly searches: readonly Search[];
  /** Each mutated file, with the stretches of it that no case reaches. */
  readonly files: readonly { readonly code: TracedCode; readonly unreached: readonly Range[] }[];
  readonly notMeasured: readonly string[];
  /** The ids of the cases that now hold the inputs found. */
  readonly kept: readonly string[];
}

/** Finds the changes to the code that the golden masters would miss. */
export async function strength(
  project: Project,
  pool: Pool,
  options: StrengthOptions,
): Promise<StrengthResult | (CheckResult & { kind: "not green" })> {
  requireCases(project);
  const { root } = project;
  const filters = new Filters(project, options.filters);
  const commands = project.textTests
    .filter(
      (config) =>
        filters.isEmpty || textTests().wantedTests({ ...project, textTests: [config] }, filters).length > 0,
    )
    .map((config) => `${relativeName(root, config.path)} (a TextTest suite)`);
  const scripted = { ...project, textTests: [] };
  const checked = resultOf(scripted, filters, await checkEach(scripted, pool, filters, options));
  if (checked.cases.some(({ verdict }) => verdict !== "same")) return { kind: "not green", ...checked };

  const { results: suites } = await forEachSuite(scripted, filters, pool, (suite) => suite);
  const baseline = await baselineOf(
    suites.filter(({ cases }) => cases.length > 0),
    pool,
  );
  const code = chosenCode(baseline.code, root, options.mutate);
  const mutants = code.flatMap(mutantsOf);
  const notMeasured = [
    ...commands,
    ...baseline.unreadable.map((file) => `${relativeName(root, file)} (it could not be parsed)`),
  ];
  if (mutants.length === 0) {
    const lines = notMeasured.map((what) => `\nNot measured: ${what}`);
    throw new UserError(
      `There is nothing to mutate: the cases load no project code but their own files.${lines.join("")}`,
    );
  }

  const { survivors, searches } = await survivorsAmong(mutants, baseline, pool, options);
  const holes = survivors.flatMap(({ hole }) => hole ?? []);
  const files = code.map((each) => ({ code: each, unreached: unreachedIn(each, baseline) }));
  const kept = options.keep ? await keepHoles(project, holes, pool) : [];
  return {
    kind: "measured",
    root,
    seed: options.seed,
    mutants: mutants.length,
    survivors,
    searches,
    files,
    notMeasured,
    kept,
  };
}

function chosenCode(
  code: readonly TracedCode[],
  root: string,
  paths: readonly string[],
): readonly TracedCode[] {
  const under = (chosen: string): TracedCode[] => {
    const inside = code.filter(({ file }) => isInside(file, path.resolve(root, chosen)));
    if (inside.length === 0) throw new UserError(`The cases load no code at "${chosen}".`);
    return inside;
  };
  return paths.length === 0 ? code : [...new Set(paths.flatMap(under))];
}
