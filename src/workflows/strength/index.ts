import path from "node:path";
import { mutantsOf } from "../../core/code/mutants";
import type { Range } from "../../core/code/syntax";
import type { TracedCode } from "../../core/code/regions";
import { isInside, relativeName } from "../../core/paths";
import { areGreen } from "../../core/verdict";
import type { Pool } from "../../run/process/pool";
import type { SearchOptions } from "../../search/inputs";
import { openSuite } from "../../suites/open";
import { filesToOpen, type Scope } from "../../suites/scope";
import { isSearchable } from "../../suites/suite";
import { checkFile, resultOf, type CheckedSuite } from "../check";
import { Refusal, type Unmeasured } from "../refusal";
import { baselineOf } from "./baseline";
import type { GeneratedCounts } from "./hole-search";
import { keepHoles } from "./keep";
import { survivorsAmong, unreachedIn, type Survivor } from "./survivors";

interface StrengthOptions extends SearchOptions {
  /** Files and folders to confine the mutants to. */
  readonly mutate: readonly string[];
  readonly keep: boolean;
}

export interface StrengthResult {
  readonly root: string;
  readonly seed: number;
  readonly mutants: number;
  readonly survivors: readonly Survivor[];
  readonly generated: readonly GeneratedCounts[];
  /** Each mutated file, with the stretches of it that no case reaches. */
  readonly files: readonly { readonly code: TracedCode; readonly unreached: readonly Range[] }[];
  readonly notMeasured: readonly Unmeasured[];
  /** The ids of the cases that now hold the inputs found. */
  readonly kept: readonly string[];
}

/** Finds the changes to the code that the golden masters would miss. */
export async function strength(scope: Scope, pool: Pool, options: StrengthOptions): Promise<StrengthResult> {
  const { root } = scope.project;
  const suites = await greenSuites(scope, pool);
  const wanted = suites.flatMap((suite) => (suite.kind === "suite" && suite.cases.length > 0 ? suite : []));
  const baseline = await baselineOf(wanted.filter(isSearchable), scope.version, pool);
  const code = chosenCode(baseline.code, root, options.mutate);
  const mutants = code.flatMap(mutantsOf);
  const notMeasured = [
    ...suites
      .filter((suite) => !suite.file.isSearchable && (suite.kind === "broken" || wanted.includes(suite)))
      .map(({ file }): Unmeasured => ({ file: file.id, reason: "not searchable" })),
    ...baseline.unreadable.map((file): Unmeasured => ({
      file: relativeName(root, file),
      reason: "not parsed",
    })),
  ];
  if (mutants.length === 0) throw new Refusal({ kind: "nothing to mutate", notMeasured });

  const { survivors, generated } = await survivorsAmong(mutants, baseline, pool, options);
  const holes = survivors.flatMap(({ hole }) => hole ?? []);
  const files = code.map((each) => ({ code: each, unreached: unreachedIn(each, baseline) }));
  const kept = options.keep ? await keepHoles(holes, scope, pool) : [];
  return {
    root,
    seed: options.seed,
    mutants: mutants.length,
    survivors,
    generated,
    files,
    notMeasured,
    kept,
  };
}

/** Opens the suites, and requires those that will be measured to pass. */
async function greenSuites(scope: Scope, pool: Pool): Promise<CheckedSuite["suite"][]> {
  const checked = await pool.map(filesToOpen(scope), async (file, runner) =>
    file.isSearchable
      ? checkFile(scope, file, runner)
      : { suite: await openSuite(scope, file, runner), cases: [] },
  );
  const check = resultOf(scope, checked);
  if (!areGreen(check.cases)) throw new Refusal({ kind: "not green", check });
  return checked.map(({ suite }) => suite);
}

function chosenCode(
  code: readonly TracedCode[],
  root: string,
  paths: readonly string[],
): readonly TracedCode[] {
  const under = (chosen: string): TracedCode[] => {
    const inside = code.filter(({ file }) => isInside(file, path.resolve(root, chosen)));
    if (inside.length === 0) throw new Refusal({ kind: "not loaded", path: chosen });
    return inside;
  };
  return paths.length === 0 ? code : [...new Set(paths.flatMap(under))];
}
