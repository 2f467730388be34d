// Turns the inputs that differ into a few findings: one for each cause, shrunk and confirmed.
import { both, type Both } from "../../core/both";
import { evenly } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import { asked, spelledOut } from "../../search/asking";
import { withoutRepeats, type GeneratedInput } from "../../search/inputs";
import type { InputKind } from "../../search/kinds/input-kind";
import type { Cause, ShrinkWhile } from "../../search/policies/causes";
import { differs } from "../../search/policies/overlooked";
import { bySize, shrink } from "../../search/policies/shrinking";
import { confirm, varyingAmong } from "../../search/policies/stability";
import type { Side } from "../../search/side";
import { hasHung, type Sides, type Trial } from "../../search/sides";
import { distinctPlaces } from "../../search/targets";
import { idOf, isSearchable, type SearchableSuite } from "../../suites/suite";
import { type Comparison, type Tracing } from "./comparison";
import { merged, type Difference, type Findings } from "./findings";
import { isExcused, isOdd, oddnessOf } from "./grades";
import { steadyDifferenceAmong } from "./varying";

const MAX_TRACED = 1000;
/** If none of these varies, the rest are taken to be stable. Whatever is reported is confirmed in any case. */
const STABILITY_SAMPLE = 40;

export async function investigate(
  comparison: Comparison,
  kind: InputKind,
  tracing: Tracing,
): Promise<Findings> {
  const { suite, sides, tally, options } = comparison;
  const { causes, breaksTypes } = tracing;
  options.onProgress({ doing: "shrinking", id: suite.file.id });
  const differing = [...tally.differing.values()].sort(bySize);
  const sample = evenly(differing, STABILITY_SAMPLE);
  const someVary = await varyingAmong(sides, sample, "in a new process");
  const varying = someVary.size > 0 && sample !== differing ? await varyingAmong(sides, differing) : someVary;
  const simplest = differing.find(({ input }) => varying.has(input));
  const parts = simplest ? [await findingFor(comparison, simplest.input, {}, "in a new process")] : [];
  if (breaksTypes)
    parts.push(
      await steadyDifferenceAmong(
        comparison,
        differing.filter(({ input }) => varying.has(input)),
        causes.targets,
      ),
    );

  const stable = differing.filter(({ input }) => !varying.has(input));
  for (const { target, isUsual, smallest, original } of await causesOf(stable, kind, tracing)) {
    const findingOf = (trial: Trial): Promise<Partial<Findings>> =>
      findingFor(comparison, trial.input, {
        home: kind.home,
        cause: target?.spot,
        isUsual,
        blocks: causes.targets.blocksRun(trial),
        lines: target && distinctPlaces(causes.suspectsOf(trial).map(({ place }) => place)),
        isOutsideTypes: breaksTypes?.(trial.input),
        grade: breaksTypes && (isOdd(trial, tracing) ? "odd" : "caller"),
      });
    // Shrinking ran traced code against a short time limit, either of which can mislead it.
    const finding = await findingOf(smallest);
    parts.push(finding.differences || smallest === original ? finding : await findingOf(original));
  }
  if (causes.mayBeMore) parts.push({ caveats: [{ id: suite.file.id, kind: "more differences" }] });
  const findings = merged(parts);
  return { ...findings, unstable: findings.unstable.slice(0, 1) };
}

async function causesOf(
  stable: readonly Trial[],
  { simpler }: InputKind,
  tracing: Tracing,
): Promise<Cause[]> {
  const { traced, causes } = tracing;
  const runIn = (manner: "glance" | "observe", inputs: readonly GeneratedInput[]): Promise<Trial[]> =>
    traced.renewed()[manner](inputs, { purpose: "compare" });
  const isExplained = (trial: Trial): boolean => causes.targets.note(trial).length > 0 && differs(trial);
  const finished = stable.filter((trial) => !hasHung(trial)).slice(0, MAX_TRACED);
  const glanced = await runIn("glance", finished);
  // Lean runs serve only if they show all that the full ones did.
  const manner = glanced.every(causes.targets.all.length > 0 ? isExplained : differs) ? "glance" : "observe";
  const probed = manner === "glance" ? glanced : await runIn(manner, finished);

  const shrinkWhile: ShrinkWhile = async (start, isAkin) => {
    const shrunkIn = (own: typeof manner): Promise<Trial> =>
      shrink(start, simpler, async (candidates, last) =>
        (await runIn(own, candidates)).find((trial) => differs(trial) && isAkin(trial, last)),
      );
    const smallest = await shrunkIn(hasHung(start) ? "observe" : manner);
    const isSound =
      smallest === start || hasHung(smallest) || (await runIn("observe", [smallest])).some(differs);
    return isSound ? smallest : shrunkIn("observe");
  };
  const explained = new Set(probed.filter(isExplained));
  const others = [...stable.filter(hasHung), ...probed.filter((trial) => !explained.has(trial))];
  const oddness = (trial: Trial): number => oddnessOf(trial, tracing);
  const staysFair: ShrinkWhile = (start, isAkin) =>
    shrinkWhile(start, (next, last) => isAkin(next, last) && (isOdd(last, tracing) || !isOdd(next, tracing)));
  // Odd inputs are sorted apart, so that they cannot hide what a caller would meet.
  const fair = (trial: Trial): boolean => !isOdd(trial, tracing);
  const found = [
    ...(await causes.byTarget([...explained].filter(fair), shrinkWhile, oddness)),
    ...(await causes.bySymptoms(others.filter(fair), staysFair)),
  ];
  const isNovel = (trial: Trial): boolean =>
    !fair(trial) && !found.some(({ target }) => !target || causes.suspectsOf(trial).includes(target));
  return [
    ...found,
    ...(await causes.byTarget([...explained].filter(isNovel), shrinkWhile, oddness)),
    ...(await causes.bySymptoms(others.filter(isNovel).slice(0, 1), shrinkWhile)),
  ];
}

export async function findingFor(
  { suite, sides }: Pick<Comparison, "suite" | "sides">,
  input: JsonInput,
  details: Partial<Difference> = {},
  where?: Parameters<typeof confirm>[2],
): Promise<Partial<Findings>> {
  const shown = await asAScriptShows(sides, input);
  const { isStable, ...outcomes } = await confirm(shown.sides.each, shown.input, where);
  const id = idOf(input, suite);
  const home = id === suite.file.id ? details.home : undefined;
  const isOddAfterAll = details.grade !== undefined && isExcused(input, outcomes);
  // An input that a case holds is one that its author thought real.
  const grade = id !== suite.file.id ? "caller" : isOddAfterAll ? "odd" : details.grade;
  return {
    [isStable ? "differences" : "unstable"]: [
      { id, input: suite.show(shown.input), ...details, home, grade, ...outcomes },
    ],
  };
}

/** A difference that the search found by asking is shown by a script that asks, so that it can be kept as a case. */
async function asAScriptShows(sides: Sides, input: JsonInput): Promise<{ sides: Sides; input: JsonInput }> {
  const each = sides.each as Both<Side<SearchableSuite>>;
  if (!isSearchable(sides.each.before.suite) || !each.before.suite.settings.asking) return { sides, input };
  const plain = sides.renewed(both((side) => asked(each[side], undefined)));
  const [whole = { input }] = await spelledOut(each.before, [{ input }]);
  const tried = withoutRepeats([{ input }, ...withOneQuestion(whole.input, input), whole]);
  const telling = (await plain.observe(tried)).find(differs);
  return telling ? { sides: plain, input: telling.input } : { sides, input };
}

/** The scripts that keep just one of the steps which were added to ask. */
function withOneQuestion(whole: JsonInput, given: JsonInput): GeneratedInput[] {
  const [steps, own] = [whole, given].map((each) => JSON.parse(each) as string[]) as [string[], string[]];
  const isQuestion = (step: string): boolean => !own.some((each) => step.endsWith(each));
  return steps.flatMap((question, at) =>
    isQuestion(question)
      ? { input: JSON.stringify(steps.filter((step, place) => place === at || !isQuestion(step))) }
      : [],
  );
}
