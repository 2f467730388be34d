// A screen's slips often lie in what one click leaves for the next, and no branch tells of that.
import { groupBy } from "../../../core/group-by";
import { isCallOf, type Script, type Step } from "../../../core/script/script";
import { spell } from "../../../core/script/spell";
import type { Chance } from "../../chance";
import type { Tried, Trying } from "../edge-search";

const WALK = 36;
/** With more kinds of click than this, only their pairs are made. */
const MAX_KINDS_FOR_THREE = 8;
const MAX_KINDS = 16;

/** Scripts in which every three kinds of click follow one another. Clicks are of one kind if they run the same code. */
export async function walksFrom(
  first: Tried,
  tours: readonly Tried[],
  tried: Trying,
  chance: Chance,
): Promise<Script[]> {
  const isOffered = (move: Step, { clues: { moves = [] } }: Tried): boolean =>
    moves.some(({ value }) => spell(value) === spell(move.value));
  const clicks = (first.clues.moves ?? []).filter(
    (move) => isCallOf(move.value, "click") && tours.every((tour) => isOffered(move, tour)),
  );
  const results = await tried(clicks.map((click) => [...first.script, click]));
  const lasting = clicks.flatMap((click, at) => {
    const result = results[at];
    return result && isOffered(click, result) ? { click, code: result.reached.toSorted().join() } : [];
  });
  const kinds = [...groupBy(lasting, ({ code }) => code).values()].slice(0, MAX_KINDS);
  if (kinds.length < 2) return [];
  const run = kinds.length > MAX_KINDS_FOR_THREE ? 2 : 3;
  const steps = orderOf(kinds.length, run, chance).flatMap(
    (kind) => chance.pick(kinds[kind] ?? [])?.click ?? [],
  );
  const starts = Array.from({ length: Math.ceil(steps.length / WALK) }, (_, count) => count * WALK);
  // Each overlaps the next, or the runs between them would be lost.
  return starts.map((start) => [...first.script, ...steps.slice(start, start + WALK + run - 1)]);
}

/** A shortest sequence of kinds that holds every run of this length, as a random Euler tour of their overlaps. */
function orderOf(count: number, run: number, chance: Chance): number[] {
  const states = count ** (run - 1);
  const unused = Array.from({ length: states }, () => Array.from({ length: count }, (_, kind) => kind));
  const [path, order] = [[0], [] as number[]];
  for (let state; (state = path.at(-1)) !== undefined;) {
    const kinds = unused[state] ?? [];
    const [kind] = kinds.splice(chance.below(kinds.length), 1);
    if (kind === undefined) order.push((path.pop() ?? 0) % count);
    else path.push((state * count + kind) % states);
  }
  return [...Array<number>(run - 2).fill(0), ...order.reverse()];
}
