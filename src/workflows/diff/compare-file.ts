import type { TracedCode } from "../../core/code/regions";
import { constantsIn } from "../../core/code/constants";
import { lazy } from "../../core/lazy";
import { crash, timeOut } from "../../core/outcome";
import type { Suite } from "../../suites/suite";
import { asExample, derivedGenerator, generate, ownGenerator } from "../search/inputs";
import type { Drawn, InputSource, SearchOptions } from "../search/inputs";
import { bySize } from "../search/shrink";
import { filesUnderTest, traceFiles } from "../search/traced-code";
import { confirm, type Suspect } from "./confirm";
import { distinctDifferences } from "./distinct";
import { Duel, hangsIn, onBoth, type Both, type Contender, type Trial } from "./duel";
import { merged, type Caveat, type Findings } from "./findings";
import { Survey } from "./survey";

/** Compares the two sides on the examples of either's cases file, and then on its generated inputs. */
export async function compareFile(
  suite: Suite,
  sides: Both<Contender>,
  options: SearchOptions,
): Promise<Findings> {
  const { file, plan, cases } = suite;
  const duel = new Duel(sides, plan.exactLineEndings);
  const survey = new Survey(duel, (count) => options.onProgress(`${file.id}: input ${count}`));
  await survey.add(cases.flatMap(({ inputs }) => inputs.map(asExample)));

  const files = await onBoth(sides, (side) => filesUnderTest(side.runner, side.file));
  const code = lazy(() => ({ before: traceFiles(files.before), after: traceFiles(files.after) }));
  const source = plan.hasGenerator
    ? ownGenerator(sides[sides.after.file === file.path ? "after" : "before"].runner, file.path)
    : derivedGenerator(plan, constantsIn([...code().before, ...code().after]));
  for await (const page of generate(source, options)) await survey.add(page);

  const surveyed = summarise(suite, duel, survey, options);
  if (survey.differing.size === 0) return merged([surveyed]);
  options.onProgress(`${file.id}: shrinking`);
  return merged([surveyed, await investigate(suite, duel, [...survey.differing.values()], source, code())]);
}

function summarise(
  { file, plan, cases }: Suite,
  duel: Duel,
  survey: Survey,
  { runs }: SearchOptions,
): Partial<Findings> {
  const { id } = file;
  const caveats: Caveat[] = [{ id, kind: "tally", tally: survey.tally }];
  if (!plan.hasGenerator && runs > 0) caveats.push({ id, kind: "derived inputs" });
  if (duel.isOutOfPatience) caveats.push({ id, kind: "too many hangs" });
  const problems = cases.flatMap((current) => {
    const [crashed] = current.inputs.flatMap((input) => survey.crashedOnBoth.get(input)?.after ?? []);
    if (crashed === undefined) return [];
    const cause = crashed.ending === "timed out" ? timeOut(duel.fullLimitMs) : crash(crashed.digest);
    return [{ id: current.id, crash: cause }];
  });
  if (duel.isOutOfPatience && survey.differing.size === 0)
    problems.push({ id, crash: timeOut(duel.fullLimitMs) });
  return {
    inputsTried: survey.tally.tried,
    inputsDiffering: survey.tally.differing,
    changed: cases
      .filter(({ inputs }) => inputs.some((input) => survey.differing.has(input)))
      .map((each) => each.id),
    caveats,
    problems,
  };
}

async function investigate(
  suite: Suite,
  duel: Duel,
  differing: readonly Trial[],
  source: InputSource,
  code: Both<readonly TracedCode[]>,
): Promise<Findings> {
  const wavering = await unrepeatable(duel, differing);
  const [simplest] = [...wavering].sort(bySize);
  const parts = simplest ? [await confirm(suspectFor(suite, duel, simplest, true))] : [];

  const steady = differing.filter(({ drawn }) => !wavering.has(drawn));
  const { shrunk, mayBeMore } = await distinctDifferences(duel, steady, source, code);
  for (const { smallest, original } of shrunk) {
    const confirmed = await confirm(suspectFor(suite, duel, smallest));
    // Shrinking ran traced code against a short time limit, either of which can mislead it.
    const isSound = confirmed.differences !== undefined || smallest === original;
    parts.push(isSound ? confirmed : await confirm(suspectFor(suite, duel, original)));
  }
  if (mayBeMore) parts.push({ caveats: [{ id: suite.file.id, kind: "more differences" }] });
  const findings = merged(parts);
  return { ...findings, unstable: findings.unstable.slice(0, 1) };
}

/** The inputs that give something else when they are run again, in new processes. */
async function unrepeatable(duel: Duel, trials: readonly Trial[]): Promise<Set<Drawn>> {
  for (const { runner } of [duel.sides.before, duel.sides.after]) runner.stop();
  duel.renewPatience();
  const earlier = new Map(
    trials.filter((trial) => hangsIn(trial) === "").map((trial) => [trial.drawn, trial]),
  );
  const wavering = new Set<Drawn>();
  for await (const { drawn, before, after } of duel.trials([...earlier.keys()])) {
    const first = earlier.get(drawn);
    if (first?.before.digest !== before.digest || first.after.digest !== after.digest) wavering.add(drawn);
  }
  return wavering;
}

function suspectFor(
  { file, plan, cases }: Suite,
  { sides }: Duel,
  { input }: Drawn,
  inNewProcesses = false,
): Suspect {
  return {
    id: cases.find(({ inputs }) => inputs.includes(input))?.id ?? file.id,
    input,
    exactLineEndings: plan.exactLineEndings,
    run: (side) => {
      if (inNewProcesses) sides[side].runner.stop();
      return sides[side].runner.runInput(sides[side].file, input);
    },
  };
}
