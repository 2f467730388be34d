import { availableParallelism } from "node:os";
import { Runner } from "./runner";
import type { Tree } from "./runner-process";

/** A runner for each core. A runner's process starts only when it is given work. */
export class Pool {
  readonly runners: readonly [Runner, ...Runner[]];

  constructor(tree: Tree, timeoutMs: number) {
    const others = Array.from({ length: availableParallelism() - 1 }, () => new Runner(tree, timeoutMs));
    this.runners = [new Runner(tree, timeoutMs), ...others];
  }

  /** Gives each item to the next free runner. The results keep the items' order. */
  async map<Item, Result>(
    items: readonly Item[],
    work: (item: Item, runner: Runner) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const queue = items.entries();
    await Promise.all(
      this.runners.map(async (runner) => {
        for (const [index, item] of queue) results[index] = await work(item, runner);
      }),
    );
    return results;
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
