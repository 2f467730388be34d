// The conditions that every input gets, whatever the machine: its random numbers, time zone and colours.
import { lazy } from "../../core/lazy";
import type { Patches } from "./patches";
import { hostRealm, type Realm } from "./realm";

// This default and the generator's algorithm are in users' approved files.
export const DEFAULT_SEED = 1;

/** Between them, these two turn off every common colour library. */
export const NO_COLOUR = { NO_COLOR: "1", FORCE_COLOR: "0" };

/** A seeded `Math.random`. It is made once and only ever reset, since a package may keep the one that it first saw. */
export class Random {
  private stream = lazy(() => randomStream(DEFAULT_SEED));
  private cryptoStream = this.stream;

  constructor(realm: Realm, patches: Patches) {
    patches.add(realm.Math, { random: () => this.stream()() });
  }

  reset(seed: number): void {
    this.stream = lazy(() => randomStream(seed));
    this.cryptoStream = lazy(() => randomStream(seed ^ 0x55555555));
  }

  /** It has a stream of its own, so that a new UUID cannot shift the numbers of `Math.random`. */
  readonly forCrypto = (): number => this.cryptoStream()();
}

const pureRand = lazy(() => ({
  ...(require("pure-rand/distribution/uniformFloat64") as typeof import("pure-rand/distribution/uniformFloat64")),
  ...(require("pure-rand/generator/xoroshiro128plus") as typeof import("pure-rand/generator/xoroshiro128plus")),
}));

function randomStream(seed: number): () => number {
  const { uniformFloat64, xoroshiro128plus } = pureRand();
  const generator = xoroshiro128plus(seed);
  // Near seeds start in near states, which a jump scatters.
  generator.jump();
  return () => uniformFloat64(generator);
}

/** Switches the process to UTC, and returns the way back. */
export function useUtc(): () => void {
  const { env } = hostRealm.process;
  const zone = env.TZ;
  if (zone !== "UTC") env.TZ = "UTC";
  return () => {
    if (env.TZ === zone) return;
    if (zone === undefined) delete env.TZ;
    else env.TZ = zone;
  };
}
