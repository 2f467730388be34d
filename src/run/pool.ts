import { availableParallelism } from "node:os";
import { shareOut } from "../core/share-out";
import { Runner } from "./runner";
import type { Tree } from "./trees/tree";

/** A runner for each core. A runner's process starts only when it is given work. */
export class Pool {
  readonly runners: readonly [Runner, ...Runner[]];

  constructor(tree: Tree, timeoutMs: number, size = availableParallelism()) {
    const others = Array.from({ length: size - 1 }, () => new Runner(tree, timeoutMs));
    this.runners = [new Runner(tree, timeoutMs), ...others];
  }

  map<Item, Result>(
    items: readonly Item[],
    work: (item: Item, runner: Runner) => Promise<Result>,
  ): Promise<Result[]> {
    return shareOut(this.runners, items, work);
  }

  stop(): void {
    for (const runner of this.runners) runner.stop();
  }
}

export async function withPool<Result>(
  tree: Tree,
  timeoutMs: number,
  use: (pool: Pool) => Promise<Result>,
): Promise<Result> {
  const pool = new Pool(tree, timeoutMs);
  try {
    return await use(pool);
  } finally {
    pool.stop();
  }
}
