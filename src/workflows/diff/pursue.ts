import type { Both } from "../../core/both";
import type { JsonInput } from "../../core/json-input";
import { startAimedSearch } from "../../search/aimed-search";
import { asExample } from "../../search/inputs";
import type { Side } from "../../search/observe";
import { bySize } from "../../search/shrink";
import { differs, hasHung, isRepeatOf, isUnreal, type Trial } from "../../search/side-by-side";
import type { SearchableSuite } from "../../suites/suite";
import { oddnessOf, type Comparison, type Tracing } from "./comparison";
import { groupOf, type Group } from "./tally";
import type { Findings } from "./findings";

interface Pursued {
  readonly findings: Partial<Findings>;
  readonly tracing: Tracing;
}

/** Once a difference is in hand, the search goes on for this many more inputs, to find other causes. */
const MORE_RUNS = 1500;
const SUSPECTS_A_ROUND = 24;
const MAX_PLAIN_RUNS = 200;

/** Searches for inputs that run the changed code and show a difference, and adds them to the tally. */
export async function pursue(
  comparison: Comparison,
  sides: Both<Side<SearchableSuite>>,
  { code, causes }: Tracing,
): Promise<Pursued> {
  const { suite, tally, options } = comparison;
  const { id } = suite.file;
  const agreeing = new Map<JsonInput, Group>();
  const suspects = new Map<JsonInput, Trial>();
  const varying = new Set<JsonInput>();
  const setAside = new Set<JsonInput>();
  const search = await startAimedSearch(sides, code, causes.targets, options.seed, (trial) => {
    if (isUnreal(trial)) {
      if (differs(trial)) setAside.add(trial.input);
    } else if (differs(trial)) suspects.set(trial.input, trial);
    else if (!trial.after.crash && agreeing.size < agreeing.set(trial.input, groupOf(trial)).size)
      causes.noteSame(trial);
  });

  async function trySuspects(): Promise<void> {
    const untried = [...suspects.values()].filter(({ input }) => !tally.has(input) && !varying.has(input));
    suspects.clear();
    const isNews = (trial: Trial): boolean =>
      causes.targets.runBy(trial).some((each) => !causes.targets.reached.has(each));
    const oddness = new Map(untried.map((trial) => [trial, oddnessOf(trial, search)]));
    const chosen = untried
      .sort((a, b) => (oddness.get(a) ?? 0) - (oddness.get(b) ?? 0) || bySize(a, b))
      .filter(
        (trial, index) =>
          (index < SUSPECTS_A_ROUND || isNews(trial)) && !(hasHung(trial) && tally.differing.size > 0),
      );
    const sideBySide = comparison.sideBySide.renewed();
    const first = await sideBySide.run(chosen);
    const again = await sideBySide.run(first.filter((trial) => !hasHung(trial)));
    for (const [index, trial] of first.entries()) {
      if (!isRepeatOf(again.find(({ input }) => input === trial.input) ?? trial, trial))
        varying.add(trial.input);
      else {
        tally.note(trial);
        causes.targets.note(chosen[index] as Trial);
      }
    }
  }

  const hasChanges = causes.targets.all.length > 0;
  const runs = sides.after.suite.isScripted
    ? ((hasChanges ? options.scripts : undefined) ?? options.runs)
    : Math.ceil(options.runs / 2);
  const deadline = performance.now() + 1000 * (options.maxSeconds ?? Infinity);
  let lastRun = runs;
  await search.explorer.explore({
    runs,
    async shouldGoOn(done) {
      options.onProgress({ doing: "comparing", id, done: tally.counts.distinct + agreeing.size });
      await trySuspects();
      if (tally.differing.size > 0) lastRun = Math.min(lastRun, done + MORE_RUNS);
      return (done < lastRun || lastRun === runs) && performance.now() < deadline;
    },
  });
  await trySuspects();
  // Probes may break both sides alike, as they do a function that is turned into text.
  const finds = search.explorer.finds.filter(({ input }) => agreeing.has(input) && !tally.has(input));
  await tally.add(finds.slice(0, MAX_PLAIN_RUNS).map(({ input }) => asExample(input)));
  for (const [input, group] of agreeing) tally.count(input, group);

  return {
    tracing: {
      code,
      causes,
      traced: comparison.sideBySide.renewed(search.sides),
      breaksTypes: search.breaksTypes,
    },
    findings: {
      exports: search.exportChanges().map((change) => ({ id, ...change })),
      caveats: [
        ...(varying.size > 0 ? [{ id, kind: "varying inputs", count: varying.size } as const] : []),
        ...(setAside.size > 0 && tally.differing.size === 0
          ? [{ id, kind: "unreal inputs", count: setAside.size } as const]
          : []),
        ...(performance.now() >= deadline ? [{ id, kind: "out of time" } as const] : []),
      ],
    },
  };
}
