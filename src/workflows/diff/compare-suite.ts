import { both, type Both } from "../../core/both";
import type { TracedCode } from "../../core/code/regions";
import type { JsonInput } from "../../core/json-input";
import { lazy } from "../../core/lazy";
import { timeOut } from "../../core/outputs";
import { distinctDifferences } from "../../search/distinct";
import { derivedGenerator, generate, ownInputs, type SearchOptions } from "../../search/inputs";
import type { Side } from "../../search/observe";
import { traceFiles } from "../../search/reach";
import { bySize } from "../../search/shrink";
import { SideBySide } from "../../search/side-by-side";
import { confirm, unrepeatable } from "../../search/stability";
import { idOf, isSearchable, type InputSource, type SearchableSuite, type Suite } from "../../suites/suite";
import { merged, type Caveat, type Findings } from "./findings";
import { Tally } from "./tally";

/** The suite whose inputs are tried, and the two sides that run them. */
interface Comparison {
  readonly suite: Suite;
  readonly sideBySide: SideBySide;
  readonly tally: Tally;
}

/** Compares two sides on a suite's own inputs, and then on generated ones if it takes any. */
export async function compareSuite(
  suite: Suite,
  sides: Both<Side>,
  options: SearchOptions,
): Promise<Findings> {
  const sideBySide = new SideBySide(sides);
  const comparison = { suite, sideBySide, tally: new Tally(sideBySide) };
  options.onProgress({ doing: "comparing", id: suite.file.id, done: 0 });
  await comparison.tally.add(ownInputs(suite));
  const found = isSearchable(suite)
    ? await search(comparison, suite, options)
    : await confirmEach(comparison);
  return merged([summarise(comparison), ...found]);
}

async function confirmEach(comparison: Comparison): Promise<Partial<Findings>[]> {
  const found: Partial<Findings>[] = [];
  for (const input of comparison.tally.differing.keys()) found.push(await findingFor(comparison, input));
  return found;
}

async function search(
  comparison: Comparison,
  suite: SearchableSuite,
  options: SearchOptions,
): Promise<Partial<Findings>[]> {
  const { sideBySide, tally } = comparison;
  const { id } = suite.file;
  const files = both((name) => {
    const side = sideBySide.sides[name];
    return isSearchable(side.suite) ? side.suite.filesUnderTest(side.version) : [];
  });
  const code = lazy(() => both((side) => traceFiles(files[side])));
  const source = suite.generator ?? derivedGenerator(suite, [...code().before, ...code().after]);
  for await (const page of generate(source, options)) {
    await tally.add(page);
    options.onProgress({ doing: "comparing", id, done: tally.counts.distinct });
  }

  const { after } = sideBySide.sides;
  if (
    !suite.generator &&
    isSearchable(after.suite) &&
    (suite.isScripted || tally.differing.size === 0) &&
    tally.crashedOnBoth.size === 0 &&
    !tally.hasGivenUp
  ) {
    const { searchedInputs } =
      require("../../search/start-search") as typeof import("../../search/start-search");
    const own = new Set(ownInputs(suite).map(({ input }) => input));
    const found = await searchedInputs({ ...after, suite: after.suite }, code().after, options);
    await tally.add(found.filter(({ input }) => !own.has(input)));
  }

  const caveats: Caveat[] =
    suite.generator || suite.isScripted || options.runs === 0 ? [] : [{ id, kind: "derived inputs" }];
  if (tally.differing.size === 0) return [{ caveats }];
  options.onProgress({ doing: "shrinking", id });
  return [{ caveats }, await investigate(comparison, source, code())];
}

async function investigate(
  comparison: Comparison,
  source: InputSource,
  code: Both<readonly TracedCode[]>,
): Promise<Findings> {
  const { suite, sideBySide, tally } = comparison;
  const differing = [...tally.differing.values()];
  const unstable = await unrepeatable(sideBySide, differing);
  const [simplest] = [...unstable].sort(bySize);
  const parts = simplest ? [await findingFor(comparison, simplest.input, true)] : [];

  const stable = differing.filter((trial) => !unstable.has(trial));
  const { shrunk, mayBeMore } = await distinctDifferences(sideBySide, stable, source, code);
  for (const { smallest, original } of shrunk) {
    const finding = await findingFor(comparison, smallest.input);
    // Shrinking ran traced code against a short time limit, either of which can mislead it.
    const isSound = finding.differences !== undefined || smallest === original;
    parts.push(isSound ? finding : await findingFor(comparison, original.input));
  }
  if (mayBeMore) parts.push({ caveats: [{ id: suite.file.id, kind: "more differences" }] });
  const findings = merged(parts);
  return { ...findings, unstable: findings.unstable.slice(0, 1) };
}

async function findingFor(
  { suite, sideBySide }: Comparison,
  input: JsonInput,
  inNewProcesses = false,
): Promise<Partial<Findings>> {
  const { isStable, ...outcomes } = await confirm(sideBySide.sides, input, inNewProcesses);
  const id = idOf(input, suite);
  return { [isStable ? "differences" : "unstable"]: [{ id, input: suite.show(input), ...outcomes }] };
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
    inputsDiffering: counts.differing,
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
