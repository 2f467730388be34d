import type { Node } from "@babel/types";
import { both, type Both } from "../core/both";
import { steer, type SteeredCode } from "../core/code/branches";
import type { TracedCode } from "../core/code/regions";
import { optimiseLater } from "../run/process/v8-flags";
import type { SearchableSuite } from "../suites/suite";
import { Chance } from "./chance";
import { Corpus } from "./corpus";
import type { OpenSpace, Subject } from "./kinds/input-kind";
import { Freshness } from "./policies/freshness";
import { Overlooked } from "./policies/overlooked";
import { withSteering } from "./reach";
import { Session } from "./session";
import type { Side } from "./side";
import { Sides } from "./sides";

/** A side, and the code that it runs. The regions of two sides are numbered in one sequence. */
export interface TracedSide extends Side<SearchableSuite> {
  readonly code: readonly TracedCode[];
}

interface SessionOptions extends Subject {
  readonly seed: number;
  /** Is told of the inputs that cannot be kept, where that loses something. */
  readonly overlooked?: Overlooked;
  readonly listener?: ConstructorParameters<typeof Session>[2];
  /** The regions and the syntax of the code that has changed. */
  readonly aim?: { readonly regions: readonly number[]; readonly nodes: readonly Node[] };
}

/** Gives one side, or two, the probes that steer a search, and starts a session that makes up inputs for them. */
export async function startSession(
  given: TracedSide | Both<TracedSide>,
  openSpace: OpenSpace,
  { seed, overlooked = new Overlooked(), listener, aim, ...subject }: SessionOptions,
): Promise<{ session: Session; steered: readonly SteeredCode[] }> {
  optimiseLater();
  const steered = steer("code" in given ? given.code : [...given.before.code, ...given.after.code]);
  const steering = (side: TracedSide): Side<SearchableSuite> => {
    const own = steered.filter(({ code }) => side.code.includes(code));
    return { ...side, version: withSteering(side.version, own) };
  };
  const only = "code" in given ? steering(given) : undefined;
  const sides = both((side) => only ?? steering((given as Both<TracedSide>)[side]));
  const chance = new Chance(seed);
  const space = await openSpace({ sides, steered, chance, changed: aim?.nodes ?? [], ...subject });
  const corpus = new Corpus(space, chance, overlooked, aim?.regions);
  const freshness = Freshness.forSearch(space.stepsOfLoading ?? 0, only ? 1 : 2);
  return { session: new Session(new Sides(sides, freshness), corpus, listener), steered };
}
