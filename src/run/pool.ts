import { availableParallelism } from "node:os";
import { shareOut } from "../core/share-out";
import { Runner } from "./runner";
import type { Tree } from "./trees/tree";

const MAX_WARMED = 20;

/** A runner for each core. A runner's process starts only when it is given work. */
export class Pool {
  readonly runners: readonly [Runner, ...Runner[]];
  private readonly closing = new AbortController();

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

  get signal(): AbortSignal {
    return this.closing.signal;
  }

  /** Readies as many runners as these files would keep busy. */
  warmUp(files: readonly string[]): void {
    for (const runner of this.runners.slice(0, Math.max(1, files.length)))
      runner.warmUp(files.slice(0, MAX_WARMED));
  }

  async refresh(): Promise<void> {
    await Promise.all(this.runners.map((runner) => runner.refresh()));
  }

  close(): void {
    this.closing.abort();
    for (const runner of this.runners) runner.close();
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
    pool.close();
  }
}
