import { runInThisContext } from "node:vm";
import { withGlobal } from "@sinonjs/fake-timers";
import { lazy } from "../../core/lazy";
import type { Patches } from "./patches";

export type Realm = typeof globalThis;

/** Node's own globals. Under Jest, `globalThis` is a sandbox whose `process` is a copy. */
export const hostRealm = runInThisContext("globalThis") as Realm;

// These defaults and the generator's algorithm are in users' approved files.
export const DEFAULT_SEED = 1;
export const DEFAULT_NOW = "2000-01-01T00:00:00Z";

/**
 * A seeded `Math.random` and a `Date` that stands still. Each is made once and only ever reset,
 * because installed libraries keep the ones that they saw when they first loaded.
 */
export class Conditions {
  private stream = lazy(() => randomStream(DEFAULT_SEED));
  private readonly clock;

  constructor(realm: Realm, patches: Patches) {
    this.clock = withGlobal(realm).createClock();
    patches.add(realm.Math, { random: () => this.stream()() });
    patches.add(realm, { Date: this.clock.Date, Intl: this.clock.Intl });
  }

  reset(seed: number, now: string): void {
    this.stream = lazy(() => randomStream(seed));
    this.clock.now = Date.parse(/T[^Z+-]*$/.test(now) ? `${now}Z` : now);
  }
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
  if (zone === "UTC") return () => undefined;
  env.TZ = "UTC";
  return () => {
    if (zone === undefined) delete env.TZ;
    else env.TZ = zone;
  };
}
