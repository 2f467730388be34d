// Chooses the few scripts that reach all that the search did, and are worth a reviewer's time.
import type { Pool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import { costOf } from "../../search/champions";
import type { Corpus } from "../../search/corpus";
import type { GeneratedInput } from "../../search/inputs";
import type { Budget } from "../../search/policies/budget";
import type { Overlooked } from "../../search/policies/overlooked";
import { shrink, type Simpler } from "../../search/policies/shrinking";
import { varyingOn } from "../../search/policies/stability";
import type { Session } from "../../search/session";
import type { Find, ObservedInput } from "../../search/side";

/** A region's id, a branch's mark, or an export's name. */
export type Goal = number | string;

export interface Picking {
  readonly session: Session;
  readonly pool: Pool;
  readonly simpler: Simpler;
  readonly overlooked: Overlooked;
  readonly goalsOf: (observed: ObservedInput) => Goal[];
  /** Whether a script may be kept. */
  readonly isFair: (observed: ObservedInput) => boolean;
}

/** How many simpler scripts are tried in place of one that is kept. */
export const MAX_OFFERS = 240;

/** A script that worked must not shrink to one that only fails. */
export function simplerAmong(
  others: readonly ObservedInput[],
  last: ObservedInput,
  { isFair }: Picking,
): ObservedInput[] {
  const isNoWorse = (other: ObservedInput): boolean =>
    !other.crash && isFair(other) && (!other.flaw || !!last.flaw) && (!other.hasThrown || !!last.hasThrown);
  return others
    .filter((each) => isNoWorse(each) && costOf(each) < costOf(last))
    .sort((a, b) => costOf(a) - costOf(b));
}

/** Gives the scripts that `stored` needs. One whose output varies makes way for the next best. */
export async function cover(
  picking: Picking,
  stored: readonly ObservedInput[],
  budget: Budget,
): Promise<ObservedInput[]> {
  const { session, pool, goalsOf, overlooked } = picking;
  const [chosen, tried] = [[...stored], new Set<ObservedInput>()];
  for (;;) {
    const best = bestAmong(
      session.corpus.finds.filter((find) => !tried.has(find) && picking.isFair(find)),
      chosen,
      goalsOf,
    );
    if (best.size === 0) return withoutNeedless(chosen.slice(stored.length), stored, goalsOf);
    const shrunk = await pool.share([...best], ([find, gain], runner) => {
      tried.add(find);
      return smallestFor(gain, find, picking, runner, budget.part(1, MAX_OFFERS));
    });
    const varying = await varyingOn(session.sides.each.after, shrunk);
    overlooked.note("varying", ...varying);
    chosen.push(...shrunk.filter(({ input }) => !varying.has(input)));
  }
}

/** Takes whichever script reaches the most for its length, again and again. Gives each with what it adds. */
function bestAmong(
  finds: readonly ObservedInput[],
  chosen: readonly ObservedInput[],
  goalsOf: Picking["goalsOf"],
): Map<ObservedInput, Goal[]> {
  const [best, covered] = [new Map<ObservedInput, Goal[]>(), new Set(chosen.flatMap(goalsOf))];
  let candidates = finds.map((find) => ({ find, cost: costOf(find) + 60, gain: goalsOf(find) }));
  for (;;) {
    for (const each of candidates) each.gain = each.gain.filter((goal) => !covered.has(goal));
    candidates = candidates.filter(({ gain }) => gain.length > 0);
    if (candidates.length === 0) return best;
    const { find, gain } = candidates.reduce((a, b) =>
      b.gain.length / b.cost > a.gain.length / a.cost ? b : a,
    );
    best.set(find, gain);
    for (const goal of gain) covered.add(goal);
  }
}

async function smallestFor(
  gain: readonly Goal[],
  find: ObservedInput,
  picking: Picking,
  runner: Runner,
  budget: Budget,
): Promise<ObservedInput> {
  const { session, simpler, goalsOf } = picking;
  const { sides, limits } = session;
  const { limitMs, maxSteps } = limits.usual;
  const options = { purpose: "explore", maxSteps: maxSteps + find.steps } as const;
  const run = async (
    manner: "glance" | "observe",
    inputs: Parameters<typeof sides.glance>[0],
  ): Promise<ObservedInput[]> =>
    (await sides.forked(runner, limitMs)[manner](inputs, options)).map(({ after }) => after);
  const reaches = (goals: readonly Goal[], observed: ObservedInput): boolean => {
    const own = new Set(goalsOf(observed));
    return goals.every((goal) => own.has(goal));
  };
  // A lean run does not show what loading the module, or printing a result, has reached.
  const [lean = find] = budget.isSpent ? [] : await run("glance", [find]);
  const shown = goalsOf(lean).filter((goal) => gain.includes(goal));
  const smallest = await shrink(
    lean,
    simpler,
    async (others, last) =>
      simplerAmong(await run("glance", others), last, picking).find((other) => reaches(shown, other)),
    budget,
  );
  const [full] = smallest === lean ? [] : await run("observe", [smallest]);
  return full && reaches(gain, full) && simplerAmong([full], find, picking).length > 0 ? full : find;
}

/** An early choice may reach nothing that later ones do not. */
function withoutNeedless(
  chosen: readonly ObservedInput[],
  stored: readonly ObservedInput[],
  goalsOf: Picking["goalsOf"],
): ObservedInput[] {
  const counts = new Map<Goal, number>();
  const count = (script: ObservedInput, change: number): void =>
    goalsOf(script).forEach((goal) => counts.set(goal, (counts.get(goal) ?? 0) + change));
  for (const script of [...stored, ...chosen]) count(script, 1);
  return chosen
    .toSorted((a, b) => costOf(b) - costOf(a))
    .filter((script) => {
      const isNeeded = goalsOf(script).some((goal) => counts.get(goal) === 1);
      if (!isNeeded) count(script, -1);
      return isNeeded;
    });
}

/** An export whose typical call was refused has had no habits worth the name. So the first call that it accepts is made twice. */
export function repeatsAmong(found: readonly Find[], { space, opened }: Corpus): GeneratedInput[] {
  return (space.targets ?? []).flatMap(({ mark }) => {
    const isAccepted = ({ clues, hasThrown, flaw, names }: Find): boolean =>
      !hasThrown && !flaw && !clues.offers.at(-1)?.isRefusal && names?.includes(mark) === true;
    const first = opened?.working.some(isAccepted) ? undefined : found.find(isAccepted);
    return (first && space.twice?.(first)) ?? [];
  });
}
