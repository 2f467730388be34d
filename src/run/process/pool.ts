import { availableParallelism } from "node:os";
import type { CasesSource, Runner } from "../runner";
import type { Tree } from "../versions/tree";
import { ChildRunner } from "./child-runner";

const MAX_WARMED = 20;

/** A runner for each core. A runner starts a process only when it is given work. */
export class Pool {
  readonly runners: readonly ChildRunner[];
  private readonly closing = new AbortController();
  readonly signal: AbortSignal = this.closing.signal;

  constructor(timeoutMs: number, size = availableParallelism()) {
    this.runners = Array.from({ length: size }, () => new ChildRunner(timeoutMs, this.signal));
  }

  /** Gives each item to the next free runner. The results keep the items' order. */
  async map<Item, Result>(
    items: readonly Item[],
    work: (item: Item, runner: Runner) => Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const queue = items.entries();
    const takeItems = async (runner: Runner): Promise<void> => {
      for (const [index, item] of queue) results[index] = await work(item, runner);
    };
    await Promise.all(this.runners.map(takeItems));
    return results;
  }

  /** Readies as many runners as these files would keep busy. */
  warmUp(tree: Tree, files: readonly CasesSource[]): void {
    for (const runner of this.runners.slice(0, files.length)) runner.warmUp(tree, files.slice(0, MAX_WARMED));
  }

  close(): void {
    this.closing.abort();
    for (const runner of this.runners) runner.stop();
  }
}

export async function withPool<Result>(
  timeoutMs: number,
  use: (pool: Pool) => Promise<Result>,
  size?: number,
): Promise<Result> {
  const pool = new Pool(timeoutMs, size);
  try {
    return await use(pool);
  } finally {
    pool.close();
  }
}
