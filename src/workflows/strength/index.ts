import type { Mutant } from "../../core/code/mutants";
import type { Range } from "../../core/code/syntax";
import type { TracedCode } from "../../core/code/regions";
import { relativeName } from "../../core/paths";
import { areGreen } from "../../core/verdict";
import type { Pool } from "../../run/process/pool";
import type { SearchOptions } from "../../search/inputs";
import { Overlooked, type Hidden } from "../../search/policies/overlooked";
import { openSuite } from "../../suites/open";
import { filesToOpen, type Scope } from "../../suites/scope";
import type { Shard } from "../../suites/selection";
import { isSearchable } from "../../suites/suite";
import { checkFile, resultOf, type CheckedSuite } from "../check";
import { Refusal, type Unmeasured } from "../refusal";
import { baselineOf } from "./baseline";
import { chooseMutants, type IgnoredLine, type MutantChoice } from "./choose-mutants";
import type { GeneratedCounts, GivenInputs } from "./holes";
import { keepHoles } from "./keep";
import { survivorsAmong, unreachedIn, type Survivor } from "./survivors";

interface StrengthOptions extends SearchOptions, MutantChoice {
  readonly keep: boolean;
  readonly shard?: Shard;
  readonly given?: GivenInputs;
}

export interface StrengthResult {
  readonly root: string;
  readonly seed: number;
  readonly mutants: readonly Mutant[];
  readonly survivors: readonly Survivor[];
  readonly generated: readonly GeneratedCounts[];
  /** Each mutated file, with the stretches of it that no case reaches. */
  readonly files: readonly { readonly code: TracedCode; readonly unreached: readonly Range[] }[];
  readonly notMeasured: readonly Unmeasured[];
  readonly ignored: readonly IgnoredLine[];
  readonly overlooked: readonly Hidden[];
  /** The ids of the cases that now hold the inputs found. */
  readonly kept: readonly string[];
}

/** Finds the changes to the code that the golden masters would miss. */
export async function strength(scope: Scope, pool: Pool, options: StrengthOptions): Promise<StrengthResult> {
  const { root } = scope.project;
  const suites = await greenSuites(scope, pool);
  const wanted = suites.flatMap((suite) => (suite.kind === "suite" && suite.cases.length > 0 ? suite : []));
  const overlooked = new Overlooked();
  const baseline = await baselineOf(wanted.filter(isSearchable), scope.version, pool, overlooked);
  // JSON that no input loads is some tool's settings.
  const loaded = baseline.code.filter(
    ({ file, regions }) => !file.endsWith(".json") || baseline.reached.has(regions[0]?.id ?? -1),
  );
  const { code, mutants, ignored } = await chooseMutants(loaded, root, options);
  const notMeasured = [
    ...suites
      .filter((suite) => !suite.file.isSearchable && (suite.kind === "broken" || wanted.includes(suite)))
      .map(({ file }): Unmeasured => ({ file: file.id, reason: "not searchable" })),
    ...baseline.unreadable.map((file): Unmeasured => ({
      file: relativeName(root, file),
      reason: "not parsed",
    })),
  ];
  if (mutants.length + ignored.length === 0 && (options.since === undefined || code.length === 0))
    throw new Refusal({ kind: "nothing to mutate", notMeasured });

  // Mutants come in the order of their files and places, which is the same on every machine.
  const { index = 1, count = 1 } = options.shard ?? {};
  const share = mutants.filter((_, place) => place % count === index - 1);
  const { survivors, generated } = await survivorsAmong(share, baseline, pool, options);
  const holes = survivors.flatMap(({ hole }) => hole ?? []);
  const files = code.map((each) => ({ code: each, unreached: unreachedIn(each, baseline) }));
  const kept = options.keep ? await keepHoles(holes, scope, pool) : [];
  return {
    root,
    seed: options.seed,
    mutants: share,
    survivors,
    generated,
    files,
    notMeasured,
    ignored,
    overlooked: overlooked.listFor(""),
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
