import { addToGroup, groupBy } from "../../core/group-by";
import { gaveNoOutput, type Observation, type ObserveOptions } from "../../run/observation";
import type { Runner } from "../../run/runner";
import type { Suite } from "../../suites/suite";
import type { Drawn } from "../search/inputs";

/** An input, and what the unchanged code makes of it. */
export interface Witness extends Observation {
  readonly drawn: Drawn;
}

/** How much more work than the original a mutant may do before it counts as an endless loop. */
const STEP_FACTOR = 20;
const SPARE_STEPS = 50_000;
const TIME_FACTOR = 10;
const SPARE_MS = 1000;
const MAX_TIME_OUTS = 3;

/** A cases file's witnesses, by the regions that they enter, the cheapest first. */
export class Panel {
  private readonly byRegion = new Map<number, Witness[]>();

  constructor(
    readonly suite: Suite,
    readonly witnesses: readonly Witness[],
  ) {
    for (const witness of witnesses.toSorted((a, b) => a.steps - b.steps)) {
      for (const region of witness.reached) addToGroup(this.byRegion, region, witness);
    }
  }

  reaching(region: number): readonly Witness[] {
    return this.byRegion.get(region) ?? [];
  }
}

/** Runs inputs on the unchanged code. Those that give no output, or take too much work, are left out. */
export async function callWitnesses(
  runner: Runner,
  { file, plan }: Suite,
  inputs: readonly Drawn[],
  conditions: Partial<ObserveOptions> = {},
): Promise<Witness[]> {
  const options = {
    limitMs: runner.timeoutMs,
    exactLineEndings: plan.exactLineEndings,
    withoutGlobals: true,
    ...conditions,
  };
  const witnesses: Witness[] = [];
  for (let next = 0, timeOuts = 0; next < inputs.length && timeOuts < MAX_TIME_OUTS;) {
    const batch = inputs.slice(next, next + 1000);
    const observations = await runner.observe(
      file.path,
      batch.map(({ input }) => input),
      options,
    );
    for (const observation of observations) {
      const drawn = inputs[next++] as Drawn;
      if (!gaveNoOutput(observation)) witnesses.push({ ...observation, drawn });
      if (observation.ending === "timed out") timeOuts++;
    }
  }
  return witnesses;
}

/** The first witness for which the runner's code now gives something else. */
export async function firstToObject(
  runner: Runner,
  { file, plan }: Suite,
  witnesses: readonly Witness[],
): Promise<Witness | undefined> {
  // Most mutants die at once, and so are not sent every input.
  for (let next = 0, size = 8; next < witnesses.length; size = Math.min(size * 8, 1000)) {
    const batch = witnesses.slice(next, next + size);
    const observations = await runner.observe(
      file.path,
      batch.map(({ drawn }) => drawn.input),
      {
        ...allowanceFor(batch, runner),
        exactLineEndings: plan.exactLineEndings,
        withoutGlobals: true,
        expected: batch.map(({ digest }) => digest),
      },
    );
    const objector = batch.find(({ digest }, index) => digest !== (observations[index]?.digest ?? digest));
    if (objector !== undefined) return objector;
    next += observations.length;
  }
  return undefined;
}

/** Generous limits for runs that should be like these witnesses' own. */
export function allowanceFor(
  witnesses: readonly Witness[],
  { timeoutMs }: Runner,
): { limitMs: number; maxSteps: number } {
  const most = (measure: "ms" | "steps"): number =>
    witnesses.reduce((max, witness) => Math.max(max, witness[measure]), 0);
  return {
    limitMs: Math.min(timeoutMs, SPARE_MS + TIME_FACTOR * most("ms")),
    maxSteps: SPARE_STEPS + STEP_FACTOR * most("steps"),
  };
}

export function distinct(inputs: readonly Drawn[]): Drawn[] {
  return [...groupBy(inputs, ({ input }) => input).values()].flatMap((same) => same.slice(0, 1));
}
