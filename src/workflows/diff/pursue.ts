import type { Both } from "../../core/both";
import { evenly, inChunks } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import { relativeName } from "../../core/paths";
import type { OpenSpace } from "../../search/kinds/input-kind";
import { Budget } from "../../search/policies/budget";
import { differs } from "../../search/policies/overlooked";
import { bySize } from "../../search/policies/shrinking";
import { varyingAmong } from "../../search/policies/stability";
import type { Trial } from "../../search/sides";
import { startSession, type TracedSide } from "../../search/start-session";
import type { Target } from "../../search/targets";
import type { Comparison, Tracing } from "./comparison";
import type { Findings } from "./findings";
import { isOdd, isPlain, oddnessOf } from "./grades";
import { steadyDifferenceAmong } from "./varying";

/** Once a difference is in hand, the search goes on for this many more inputs, to find other causes. */
const MORE_RUNS = 1500;
const SUSPECTS_AT_A_TIME = 24;
/** So many odd differences are enough to report. The search goes on for one that a caller would meet. */
const MAX_ODD = 40;
const MAX_RETRIES = 100;
const MAX_RESULTS = 40;
const MAX_PLAIN_RUNS = 200;

/** Searches for inputs that run the changed code and show a difference, and adds them to the tally. */
export async function pursue(
  { suite, sides, tally, options, overlooked }: Comparison,
  each: Both<TracedSide>,
  { causes }: Tracing,
  openSpace: OpenSpace,
  runs: number,
): Promise<{ findings: Partial<Findings>; tracing: Tracing }> {
  const [{ id }, { targets }] = [suite.file, causes];
  const budget = Budget.ofSeconds(options.maxSeconds, runs);
  const [suspected, agreeing] = [new Set<JsonInput>(), new Set<JsonInput>()];
  const unsteady: Trial[] = [];
  /** The first input to give each of the first results. */
  const byResult = new Map<Trial["after"]["digest"], Trial>();
  /** The changed code that some differing input has run. */
  const blamed = new Set<Target>();
  const isNews = (trial: Trial): boolean => targets.runBy(trial).some((each) => !blamed.has(each));
  let [hasPlainDifference, oddOnes, retries] = [tally.differing.size > 0, 0, 0];

  /** Runs them in full and with no probes. Returns whether any was more than a false lead. */
  async function trySuspects(leads: readonly Trial[], areRepeats = false): Promise<boolean> {
    const trials = await sides.renewed().observe(leads);
    const varying = await varyingAmong(sides, trials.filter(differs));
    overlooked.note("varying", ...varying.keys());
    for (const [index, trial] of trials.entries()) {
      const lead = leads[index] as Trial;
      if (varying.has(trial.input)) {
        if (!isOdd(lead, session.corpus.space)) unsteady.push(lead);
        continue;
      }
      tally.note(trial);
      for (const target of targets.note(lead)) if (differs(trial)) blamed.add(target);
      hasPlainDifference ||= differs(trial) && isPlain(lead, session.corpus.space);
    }
    const { twice } = session.corpus.space;
    // A lead that is not borne out has met state from earlier inputs, which one script can leave behind too.
    // If its repeat differs only with probes, then they are the cause, and a longer script would show no more.
    const again =
      twice && !areRepeats
        ? trials.filter((trial) => !differs(trial) && retries++ < MAX_RETRIES).map(twice)
        : [];
    for (const { input } of again) suspected.add(input);
    const repeats = await session.sides.renewed().observe(again, { purpose: "compare" });
    const isNew = (trial: Trial): boolean => differs(trial) && !overlooked.setsAside(trial);
    return (repeats.some(isNew) && (await trySuspects(repeats.filter(isNew), true))) || trials.some(differs);
  }

  async function listener(trials: readonly Trial[]): Promise<void> {
    const suspects: [Trial, number][] = [];
    for (const trial of trials) {
      const { input, after } = trial;
      if (overlooked.setsAside(trial) || suspected.has(input)) continue;
      if (differs(trial) && !tally.differing.has(input)) {
        const { space } = session.corpus;
        if (!isOdd(trial, space) || ++oddOnes <= MAX_ODD || isNews(trial))
          suspects.push([trial, oddnessOf(trial, space)]);
      } else if (tally.has(input)) targets.note(trial);
      else if (after.crash) overlooked.note("crashed", input);
      else {
        agreeing.add(input);
        if (byResult.size < MAX_RESULTS && !after.flaw && !byResult.has(after.digest))
          byResult.set(after.digest, trial);
        tally.note(trial);
        causes.noteSame(trial);
      }
    }
    const sorted = suspects
      .sort(([a, first], [b, second]) => first - second || bySize(a, b))
      .map(([trial]) => trial);
    // What was cut off may take the whole time limit with no probes, so it is a last resort.
    const [cutOff, ended] = [sorted.filter(hasCrashed), sorted.filter((trial) => !hasCrashed(trial))];
    const isLastResort = ended.length === 0 && !hasPlainDifference;
    const likeliest = isLastResort
      ? cutOff.filter((trial) => !isOdd(trial, session.corpus.space)).slice(0, 2)
      : ended;
    let hasFound = false;
    for (const some of inChunks(likeliest, SUSPECTS_AT_A_TIME)) {
      const chosen: Trial[] = hasFound ? some.filter(isNews) : some;
      for (const { input } of chosen) suspected.add(input);
      hasFound = (await trySuspects(chosen)) || hasFound;
    }
    if (hasPlainDifference) budget.endWithin(MORE_RUNS);
    options.onProgress({ doing: "comparing", id, done: tally.size });
  }

  const aim = { regions: targets.regions, nodes: targets.files.flatMap(({ nodes }) => nodes) };
  const { root } = each.after.version.tree;
  const module = each.after.code.find(({ file }) => relativeName(root, file) === id)?.file;
  const { seed, focus } = options;
  const { session } = await startSession(each, openSpace, { seed, listener, aim, module, focus });
  await session.advance(budget);
  const { finds, space } = session.corpus;
  // State that one call leaves behind, such as a pattern's place, shows only in the next.
  const { twice } = space;
  if (twice && !hasPlainDifference && !budget.isLate)
    await session.consider([[...evenly(finds, MAX_PLAIN_RUNS), ...byResult.values()].map(twice)]);
  // Probes may break both sides alike, as they do a function that is turned into text.
  const unprobed = finds.filter(({ input }) => agreeing.has(input)).slice(0, MAX_PLAIN_RUNS);
  await tally.take(await sides.renewed().glance(unprobed));

  return {
    tracing: {
      causes,
      traced: sides.renewed(session.sides.each, session.sides.freshness),
      breaksTypes: space.breaksTypes,
      isExotic: space.isExotic,
      isAnswered: space.isAnswered,
    },
    findings: {
      ...(await steadyDifferenceAmong({ suite, sides }, unsteady, targets)),
      exports: space.exportChanges?.().map((change) => ({ id, ...change })),
      caveats: budget.isLate ? [{ id, kind: "out of time" }] : [],
    },
  };
}

function hasCrashed({ before, after }: Trial): boolean {
  return before.crash !== undefined || after.crash !== undefined;
}
