import { both, type Both } from "../../core/both";
import { lazy } from "../../core/lazy";
import { timeOut } from "../../core/outputs";
import type { ChangedCode } from "../../search/changed-code";
import { derivedGenerator, generate, ownInputs } from "../../search/inputs";
import type { Side } from "../../search/observe";
import { SideBySide } from "../../search/side-by-side";
import { traceBoth } from "../../search/targets";
import { isSearchable, type SearchableSuite, type Suite } from "../../suites/suite";
import type { CompareOptions, Comparison } from "./comparison";
import { merged, type Caveat, type Findings } from "./findings";
import { findingFor, investigate } from "./investigate";
import { measureReach } from "./measure-reach";
import { underOtherSeeds } from "./other-seeds";
import { Tally } from "./tally";

const pursuit = lazy(() => require("./pursue") as typeof import("./pursue"));

/** Compares two sides on a suite's own inputs, and then on generated ones if it takes any. */
export async function compareSuite(
  suite: Suite,
  sides: Both<Side>,
  options: CompareOptions,
  changes?: ChangedCode,
): Promise<Findings> {
  const sideBySide = new SideBySide(sides);
  const comparison = { suite, sideBySide, tally: new Tally(sideBySide), options };
  options.onProgress({ doing: "comparing", id: suite.file.id, done: 0 });
  await comparison.tally.add(ownInputs(suite));
  const found = isSearchable(suite)
    ? await search(comparison, suite, changes)
    : await confirmEach(comparison);
  return merged([summarise(comparison), ...found]);
}

async function confirmEach(comparison: Comparison): Promise<Partial<Findings>[]> {
  const found: Partial<Findings>[] = [{ caveats: [{ id: comparison.suite.file.id, kind: "not traced" }] }];
  for (const input of comparison.tally.differing.keys()) found.push(await findingFor(comparison, input));
  return found;
}

async function search(
  comparison: Comparison,
  suite: SearchableSuite,
  changes?: ChangedCode,
): Promise<Partial<Findings>[]> {
  const { sideBySide, tally, options } = comparison;
  const { id } = suite.file;
  const sides = sideBySide.sides as Both<Side<SearchableSuite>>;
  const loaded = (): Both<string[]> => both((side) => sides[side].suite.filesUnderTest(sides[side].version));
  const deriving = (): ReturnType<typeof derivedGenerator> =>
    derivedGenerator(suite, Object.values(traceBoth(loaded())).flat());
  const source = suite.generator ?? deriving();
  for await (const page of generate(source, options)) {
    await tally.add(page);
    options.onProgress({ doing: "comparing", id, done: tally.counts.distinct });
  }

  const tracing = await measureReach(comparison, sides, loaded(), changes);
  const hasMoreToFind =
    suite.isScripted || tally.differing.size === 0 || !tracing.causes.targets.areAllReached;
  const canSearch =
    !suite.generator && options.runs > 0 && tally.crashedOnBoth.size === 0 && !tally.hasGivenUp;
  const pursued = hasMoreToFind && canSearch ? await pursuit().pursue(comparison, sides, tracing) : undefined;

  const isDerived = !suite.generator && !suite.isScripted && options.runs > 0;
  const caveats: Caveat[] = isDerived ? [{ id, kind: "derived inputs" }] : [];
  const differences =
    tally.differing.size > 0
      ? await investigate(comparison, source, pursued?.tracing ?? tracing)
      : await underOtherSeeds(comparison, sides, loaded());
  const { reached, hasCalledCode } = tracing.causes.targets;
  const spots = Array.from(reached, ({ spot }) => spot);
  return [
    { caveats, spots, hasCalledCode, loaded: Object.values(loaded()).flat() },
    pursued?.findings ?? {},
    differences,
  ];
}

function summarise({ suite: { file, cases, runner }, tally }: Comparison): Partial<Findings> {
  const { id } = file;
  const { counts, hasGivenUp } = tally;
  const problems = cases.flatMap((current) => {
    const [crash] = current.inputs.flatMap((input) => tally.crashedOnBoth.get(input)?.after.crash ?? []);
    return crash === undefined ? [] : [{ id: current.id, crash }];
  });
  if (hasGivenUp && counts.differing === 0) problems.push({ id, crash: timeOut(runner.timeoutMs) });
  return {
    inputsTried: counts.tried,
    inputsDistinct: counts.distinct,
    inputsDiffering: counts.differing,
    distinctDiffering: tally.differing.size,
    changed: cases
      .filter(({ inputs }) => inputs.some((input) => tally.differing.has(input)))
      .map((each) => each.id),
    caveats: [
      { id, kind: "counts", counts },
      ...(hasGivenUp ? [{ id, kind: "too many hangs" } as const] : []),
    ],
    problems,
  };
}
