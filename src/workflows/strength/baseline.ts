import type { TracedCode } from "../../core/code/regions";
import type { Pool } from "../../run/process/pool";
import type { Version } from "../../run/versions/version";
import { ownInputs, withoutRepeats } from "../../search/inputs";
import { groundFor, type Ground } from "../../search/policies/killing";
import type { Overlooked } from "../../search/policies/overlooked";
import { changedAmong } from "../../search/policies/stability";
import { traceFiles, withProbes } from "../../search/reach";
import { observeAll, type ObservedInput } from "../../search/side";
import { isCasesOrTestFile } from "../../suites/project";
import { idOf, type SearchableSuite } from "../../suites/suite";
import { Refusal } from "../refusal";

/** A suite, and how its own inputs run through the unchanged code. */
export interface TracedSuite extends Ground {
  readonly observed: readonly ObservedInput[];
}

export interface Baseline {
  readonly code: readonly TracedCode[];
  readonly unreadable: readonly string[];
  /** The code without probes, and with them. */
  readonly version: Version;
  readonly traced: Version;
  readonly suites: readonly TracedSuite[];
  /** The regions that some case enters. */
  readonly reached: ReadonlySet<number>;
}

/** Code that has only become slow, as when a cache is gone, is no endless loop. */
const LEEWAY = 2000;

export async function baselineOf(
  suites: readonly SearchableSuite[],
  version: Version,
  pool: Pool,
  overlooked: Overlooked,
): Promise<Baseline> {
  // Without probes, so that those are known to change nothing.
  const plain = await pool.map(suites, (suite, runner) =>
    observeAll({ suite: suite.using(runner), version }, withoutRepeats(ownInputs(suite))),
  );
  const loaded = new Set(suites.flatMap((suite) => suite.filesUnderTest(version)));
  const files = overlooked.withoutPrivateFiles(
    [...loaded].filter((file) => !isCasesOrTestFile(file)).sort(),
    version.tree,
  );
  const code = traceFiles(files);
  const traced = withProbes(version, code);

  const tracedSuites = await pool.map([...suites.entries()], async ([index, suite], runner) => {
    const first = plain[index] ?? [];
    const ground = await groundFor({ suite: suite.using(runner), version: traced }, code, first, LEEWAY);
    const observed = await observeAll(ground.side, first, { manner: ground.proof });
    // Output that varies by itself would seem to kill every mutant.
    const [varying = first.find(({ crash }) => crash)?.input] = changedAmong(first, observed);
    if (varying !== undefined) throw new Refusal({ kind: "unstable", id: idOf(varying, suite) });
    return { ...ground, observed };
  });
  const reached = tracedSuites.flatMap(({ observed, onLoading }) => [
    ...onLoading,
    ...observed.flatMap((each) => each.reached),
  ]);
  const unreadable = files.filter((file) => !traced.substitutes.has(file));
  return { code, version, traced, suites: tracedSuites, unreadable, reached: new Set(reached) };
}
