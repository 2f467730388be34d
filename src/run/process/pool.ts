import { availableParallelism } from "node:os";
import type { CasesSource, Runner } from "../runner";
import type { Tree } from "../versions/tree";
import { ChildRunner } from "./child-runner";

const MAX_WARMED = 20;
const WORTH_A_PROCESS_MS = 2500;

/** A runner for each core. A runner starts a process only when it is given work. */
export class Pool {
  readonly runners: readonly ChildRunner[];
  /** How many runners `share` uses from the start. */
  private recruited = 1;
  private readonly closing = new AbortController();
  readonly signal: AbortSignal = this.closing.signal;

  constructor(timeoutMs: number, size = availableParallelism()) {
    const imports = new Map<string, Set<string>>();
    this.runners = Array.from({ length: size }, () => new ChildRunner(timeoutMs, this.signal, imports));
  }

  /** Gives each item to the next free runner. The results keep the items' order. */
  async map<Item, Result>(
    items: readonly Item[],
    work: (item: Item, runner: Runner) => Promise<Result>,
    waitToJoin: (place: number) => Promise<unknown> | undefined = () => undefined,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const queue = items.entries();
    const takeItems = async (runner: Runner, place: number): Promise<void> => {
      const waiting = waitToJoin(place);
      if (waiting) await waiting;
      for (const [index, item] of queue) results[index] = await work(item, runner);
    };
    await Promise.all(this.runners.map(takeItems));
    return results;
  }

  /** The same for a search, whose code a new process must first compile and warm up. Runners join as the work goes on. */
  share<Item, Result>(
    items: readonly Item[],
    work: (item: Item, runner: Runner) => Promise<Result>,
  ): Promise<Result[]> {
    const [started, arrivals] = [performance.now(), [] as (() => void)[]];
    let taken = 0;
    const workAndRecruit = (item: Item, runner: Runner): Promise<Result> => {
      const left = items.length - ++taken;
      const msLeft = (left * (performance.now() - started)) / taken;
      if (msLeft > WORTH_A_PROCESS_MS && this.recruited < this.runners.length) arrivals[this.recruited++]?.();
      if (left === 0) arrivals.forEach((arrive) => arrive());
      return work(item, runner);
    };
    return this.map(items, workAndRecruit, (place) =>
      place < this.recruited || taken === items.length
        ? undefined
        : new Promise<void>((arrive) => (arrivals[place] = arrive)),
    );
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
