import { both, type Both } from "../../core/both";
import { lazy } from "../../core/lazy";
import { timeOut } from "../../core/outputs";
import type { ChangedCode } from "../../search/changed-code";
import { ownInputs, pagesFrom, type GeneratedInput } from "../../search/inputs";
import { inputKindOf } from "../../search/kinds";
import { Overlooked } from "../../search/policies/overlooked";
import { traceFiles } from "../../search/reach";
import { Session } from "../../search/session";
import { stayingLoaded, type Side } from "../../search/side";
import { Sides } from "../../search/sides";
import { traceBoth } from "../../search/targets";
import { isSearchable, type InputSource, type SearchableSuite, type Suite } from "../../suites/suite";
import type { CompareOptions, Comparison } from "./comparison";
import { merged, type Caveat, type Findings } from "./findings";
import { findingFor, investigate } from "./investigate";
import { measureReach, tracedSides } from "./measure-reach";
import { underOtherSeeds } from "./other-seeds";
import { Tally } from "./tally";

const questions = lazy(() => require("../../search/asking") as typeof import("../../search/asking"));
const pursuit = lazy(() => require("./pursue") as typeof import("./pursue"));

/** Compares two sides on a suite's own inputs, and then on generated ones if it takes any. */
export async function compareSuite(
  suite: Suite,
  each: Both<Side>,
  options: CompareOptions,
  changes?: ChangedCode,
): Promise<Findings> {
  const [sides, overlooked] = [
    new Sides(isSearchable(suite) ? questioned(each as Both<Side<SearchableSuite>>) : each),
    new Overlooked(),
  ];
  const tally = new Tally(sides, overlooked);
  const comparison = { suite, sides, tally, overlooked, options };
  options.onProgress({ doing: "comparing", id: suite.file.id, done: 0 });
  for (const trial of await sides.observe(tally.newAmong(ownInputs(suite)))) tally.note(trial);
  const found = isSearchable(suite)
    ? await search(comparison, suite, changes)
    : await confirmEach(comparison);
  return merged([summarise(comparison), ...found]);
}

function questioned(each: Both<Side<SearchableSuite>>): Both<Side> {
  if (each.after.suite.settings.inputKind !== "script") return each;
  const code = both((side) => traceFiles(each[side].suite.filesUnderTest(each[side].version)));
  const asking = questions().askingOfBoth(each, code);
  return both((side) => stayingLoaded(questions().asked(each[side], asking)));
}

async function confirmEach(comparison: Comparison): Promise<Partial<Findings>[]> {
  const { suite, tally } = comparison;
  const found = [...hangsIn(comparison), { caveats: [{ id: suite.file.id, kind: "not traced" } as const] }];
  for (const input of tally.differing.keys()) found.push(await findingFor(comparison, input));
  return found;
}

async function search(
  comparison: Comparison,
  suite: SearchableSuite,
  changes?: ChangedCode,
): Promise<Partial<Findings>[]> {
  const { tally, options, overlooked } = comparison;
  const each = comparison.sides.each as Both<Side<SearchableSuite>>;
  const loaded = (): Both<string[]> =>
    both((side) =>
      overlooked.withoutPrivateFiles(
        // Probes would undo a rewriting that `changes` does not know.
        each[side].suite
          .filesUnderTest(each[side].version)
          .filter((file) => each[side].version.substitutes.get(file) === changes?.rewritten.get(file)),
        each[side].version.tree,
      ),
    );
  const kind = options.kind ?? inputKindOf(suite, () => Object.values(traceBoth(loaded())).flat());
  if (kind.source) await compareDrawn(comparison, kind.source);
  const hangs = hangsIn(comparison);

  const traced = tracedSides(each, loaded(), changes);
  const tracing = await measureReach(comparison, traced, changes);
  const { targets } = tracing.causes;
  const hasMoreToFind = !kind.source || tally.differing.size === 0 || !targets.areAllReached;
  const canSearch = options.runs > 0 && tally.crashedOnBoth.size === 0 && hangs.length === 0;
  // Drawn inputs have had most of the runs already.
  const runs = kind.source
    ? Math.ceil(options.runs / 2)
    : (targets.all.length > 0 && options.scripts) || options.runs;
  const pursued =
    hasMoreToFind && canSearch && kind.openSpace
      ? await pursuit().pursue(comparison, traced, tracing, kind.openSpace, runs)
      : undefined;

  const isDerived = kind.source && kind.openSpace && options.runs > 0;
  const caveats: Caveat[] = isDerived ? [{ id: suite.file.id, kind: "derived inputs" }] : [];
  const { edge, databases, sendsAlike } = suite.settings;
  if (sendsAlike) overlooked.note("request client", suite.file.id);
  if (edge ?? databases) caveats.push({ id: suite.file.id, kind: "edge", edge, databases });
  const differences =
    tally.differing.size > 0
      ? await investigate(comparison, kind, pursued?.tracing ?? tracing)
      : await underOtherSeeds(comparison, traced);
  const spots = Array.from(targets.reached, ({ spot }) => spot);
  return [
    ...hangs,
    { caveats, spots, hasCalledCode: targets.hasCalledCode, loaded: Object.values(loaded()).flat() },
    { blocks: targets.blocksRun() },
    pursued?.findings ?? {},
    differences,
  ];
}

function compareDrawn({ suite, sides, tally, options }: Comparison, source: InputSource): Promise<void> {
  async function* newPages(): AsyncGenerator<GeneratedInput[]> {
    for await (const page of pagesFrom(source, options)) yield tally.newAmong(page);
  }
  const session = new Session(sides, undefined, async (leads) => {
    await tally.take(leads);
    options.onProgress({ doing: "comparing", id: suite.file.id, done: tally.size });
  });
  return session.consider(newPages());
}

function hangsIn({ suite: { file, runner }, sides, tally }: Comparison): Partial<Findings>[] {
  const problems = tally.differing.size === 0 ? [{ id: file.id, crash: timeOut(runner.timeoutMs) }] : [];
  return sides.hasGivenUp ? [{ caveats: [{ id: file.id, kind: "too many hangs" }], problems }] : [];
}

function summarise({ suite: { file, cases }, tally, overlooked }: Comparison): Partial<Findings> {
  const { counts } = tally;
  return {
    inputsTried: counts.tried,
    inputsDistinct: counts.distinct,
    inputsDiffering: counts.differing,
    distinctDiffering: tally.differing.size,
    changed: cases
      .filter(({ inputs }) => inputs.some((input) => tally.differing.has(input)))
      .map(({ id }) => id),
    caveats: [{ id: file.id, kind: "counts", counts }],
    overlooked: overlooked.listFor(file.id),
    problems: cases.flatMap(({ id, inputs }) => {
      const [crash] = inputs.flatMap((input) => tally.crashedOnBoth.get(input)?.after.crash ?? []);
      return crash === undefined ? [] : [{ id, crash }];
    }),
  };
}
