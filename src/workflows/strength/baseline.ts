import type { TracedCode } from "../../core/code/regions";
import type { Pool } from "../../run/process/pool";
import type { Version } from "../../run/versions/version";
import { ownInputs, withoutRepeats } from "../../search/inputs";
import { observeAll, TimeLimit, type ObservedInput, type Side } from "../../search/observe";
import { reachOf, traceFiles, withProbes, type Reach } from "../../search/reach";
import { isCasesOrTestFile } from "../../suites/project";
import { idOf, type SearchableSuite } from "../../suites/suite";
import { Refusal } from "../refusal";

/** A suite, and how its own inputs run through the unchanged code. */
export interface TracedSuite {
  readonly suite: SearchableSuite;
  readonly observed: readonly ObservedInput[];
  readonly reach: Reach;
  readonly reachedOnLoading: ReadonlySet<number>;
}

export interface Baseline {
  readonly code: readonly TracedCode[];
  readonly unreadable: readonly string[];
  /** The unchanged code, with probes. */
  readonly traced: Version;
  readonly suites: readonly TracedSuite[];
}

export async function baselineOf(
  suites: readonly SearchableSuite[],
  version: Version,
  pool: Pool,
): Promise<Baseline> {
  const plain = await pool.map(suites, async (suite, runner) => ({
    suite,
    // Without probes, so that those are known to change nothing.
    first: await observeOwn({ suite: suite.using(runner), version }),
    files: suite.using(runner).filesUnderTest(version),
  }));
  const files = [...new Set(plain.flatMap((each) => each.files))]
    .filter((file) => !isCasesOrTestFile(file))
    .sort();
  const code = traceFiles(files);
  const traced = withProbes(version, code);

  const tracedSuites = await pool.map(plain, async ({ suite, first }, runner) => {
    const side = { suite: suite.using(runner), version: traced };
    const observed = await observeOwn(side);
    requireSame(suite, first, observed);
    requireSame(suite, first, await observeOwn(side));
    return {
      suite,
      observed,
      reach: reachOf(observed),
      reachedOnLoading: new Set(await side.suite.reachedOnLoading(traced)),
    };
  });
  return {
    code,
    traced,
    suites: tracedSuites,
    unreadable: files.filter((file) => !traced.overlay.has(file)),
  };
}

export function isReached(region: number, { suites }: Baseline): boolean {
  return suites.some(({ reach }) => reach.has(region));
}

function observeOwn(side: Side): Promise<ObservedInput[]> {
  const time = new TimeLimit(side.suite.runner.timeoutMs);
  return observeAll(side, withoutRepeats(ownInputs(side.suite)), { time });
}

/** Output that varies by itself would seem to kill every mutant. */
function requireSame(suite: SearchableSuite, first: ObservedInput[], again: ObservedInput[]): void {
  const varying = first.find(({ digest, crash }, index) => crash || digest !== again[index]?.digest);
  if (varying === undefined) return;
  throw new Refusal({ kind: "unstable", id: idOf(varying.input, suite) });
}
