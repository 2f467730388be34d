// Pins many modules within one allowance of time.
import { availableParallelism } from "node:os";
import path from "node:path";
import { steer, type SteeredCode } from "../../core/code/branches";
import type { Code } from "../../core/code/syntax";
import { messageOf, UserError } from "../../core/errors";
import { DEFAULT_TIMEOUT_MS } from "../../core/limits";
import { Sources } from "../../run/loader/sources";
import { withPool } from "../../run/process/pool";
import { Allowance } from "../../search/policies/budget";
import { traceFiles } from "../../search/reach";
import type { SuiteFile } from "../../suites/found-files";
import { scopeOf } from "../../suites/scope";
import { isInShard, type Shard } from "../../suites/selection";
import { stemFor } from "../init/module";
import { readModule } from "../init/read-module";
import { pinWith, type PinnedModule } from "../pin";
import { Ledger, type Standing } from "../pin/ledger";
import { mocksIn } from "../pin/mocks";
import type { PinOptions } from "../pin/pin-suite";
import { noteEarlierSuites } from "./earlier";
import { modulesIn, type Modules } from "./modules";
import { onlyPassesOn, outermostFirst, type Ordered } from "./order";

export interface ProjectOptions extends PinOptions {
  readonly total?: number;
  readonly shard?: Shard;
}

export interface ProjectModule extends Standing {
  readonly name: string;
  /** "others" have left nothing to reach in it, and "no code" only passes on exports or holds types. */
  readonly pinnedBy?: "itself" | "others" | "no code";
  /** Its latest search, if this run made one. */
  readonly result?: PinnedModule;
  /** Why it could not be read, or searched. */
  readonly problem?: string;
}

export interface PinnedProject extends Pick<Modules, "leftOut"> {
  readonly modules: readonly ProjectModule[];
  readonly results: readonly PinnedModule[];
}

/** One search keeps about a core busy, and all of them make up their scripts in this process. */
const MAX_AT_ONCE = 3;
/** The time that a module gets grows with what is left to reach in it, but more slowly. */
const WEIGHT = { base: 4, power: 0.7, edge: 12 };
/** A search that used less of its time than this has found all that it can. */
const CUT_SHORT = 0.6;

export async function pinProject(
  root: string,
  targets: readonly string[],
  options: ProjectOptions,
): Promise<PinnedProject> {
  const sources = new Sources({ root });
  const { names, leftOut } = modulesIn(sources.tree, targets);
  const run = new ProjectRun(sources, names, options);
  await run.pinAll();
  return { ...run.outcome(), leftOut };
}

class ProjectRun {
  private readonly ledger = new Ledger();
  private readonly codes = new Map<string, Code>();
  private readonly steered = new Map<string, SteeredCode>();
  private readonly problems = new Map<string, string>();
  private readonly results: PinnedModule[] = [];
  /** The seconds that each module was given, if it could have used more. */
  private readonly cutShort = new Map<string, number>();
  private readonly allowance: Allowance;
  private earlier = new Map<string, SuiteFile>();

  constructor(
    private readonly sources: Sources,
    private readonly names: readonly string[],
    private readonly options: ProjectOptions,
  ) {
    this.allowance = new Allowance(options.total, 0);
    for (const name of names) {
      try {
        this.codes.set(name, readModule(name, sources));
        this.steered.set(name, steer(traceFiles([this.fileOf(name)]))[0] as SteeredCode);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.problems.set(name, error.message);
      }
    }
  }

  async pinAll(): Promise<void> {
    const { sources, ledger, allowance } = this;
    const scope = scopeOf(sources.tree);
    this.earlier = await withPool(DEFAULT_TIMEOUT_MS, (pool) =>
      noteEarlierSuites(scope, pool, ledger, () => allowance.isSpent),
    );
    const own = outermostFirst(sources.tree, this.codes).filter(
      ({ name }) => this.isInShard(name) && this.hasCode(name),
    );
    const isPinned = ({ name }: Ordered): boolean => this.earlier.has(this.fileOf(name));
    await this.pinEach(
      own.filter((each) => !isPinned(each)),
      (each) => each.isOutermost || this.gapsIn(each.name) > 0,
    );
    if (this.options.total === undefined) return;

    // What time is left goes to the modules with gaps that may yet be closed.
    const canGoOn = ({ name }: Ordered): boolean =>
      this.cutShort.has(name) ||
      this.earlier.get(this.fileOf(name))?.id === stemFor(sources.tree.root, this.fileOf(name));
    const open = own.filter((each) => canGoOn(each) && this.gapsIn(each.name) > 0);
    await this.pinEach(
      open.sort((a, b) => this.gapsIn(b.name) - this.gapsIn(a.name)),
      ({ name }) => this.gapsIn(name) > 0,
    );
  }

  outcome(): Omit<PinnedProject, "leftOut"> {
    const { results, problems } = this;
    const modules = this.names
      .filter((name) => this.isInShard(name))
      .map((name): ProjectModule => {
        const [steered, own] = [this.steered.get(name), results.filter(({ module }) => module === name)];
        const standing = steered ? this.ledger.standingOf(name, steered) : UNREAD;
        const hasSuite = own.some(({ scripts }) => scripts.length > 0) || this.earlier.has(this.fileOf(name));
        const pinnedBy = !steered
          ? undefined
          : hasSuite
            ? "itself"
            : !this.hasCode(name)
              ? "no code"
              : standing.gaps === 0
                ? "others"
                : undefined;
        return { ...standing, name, pinnedBy, result: own.at(-1), problem: problems.get(name) };
      });
    return { modules, results };
  }

  /** Several at once, each in processes of its own. With no limit of time they take turns, so that every run gives the same files. */
  private async pinEach(modules: readonly Ordered[], isDue: (module: Ordered) => boolean): Promise<void> {
    const { options, allowance } = this;
    const lanes =
      options.total === undefined ? 1 : Math.min(MAX_AT_ONCE, availableParallelism(), modules.length);
    const waiting = [...modules];
    const takeTurns = async (): Promise<void> => {
      for (let next; (next = waiting.shift()) && !allowance.isSpent;) {
        if (!isDue(next)) continue;
        const weights = [next, ...waiting.filter(isDue)].map((each) => this.weightOf(each));
        const earlier = this.cutShort.get(next.name) ?? 0;
        const seconds = Math.min(
          options.seconds ?? Infinity,
          Math.max(2 * earlier, allowance.shareFor(weights, lanes)),
          allowance.left,
        );
        const [done, total] = [modules.length - waiting.length, modules.length];
        options.onProgress({ doing: "pinning", id: next.name, done, total, secondsLeft: allowance.left });
        await this.pinOne(next.name, seconds, Math.ceil(availableParallelism() / lanes));
      }
    };
    await Promise.all(Array.from({ length: lanes }, takeTurns));
  }

  private async pinOne(name: string, seconds: number, cores: number): Promise<void> {
    const { sources, ledger } = this;
    const [code, started] = [this.codes.get(name) as Code, performance.now()];
    const options = {
      ...this.options,
      ledger,
      seconds: Number.isFinite(seconds) ? seconds : undefined,
      onProgress: () => undefined,
    };
    try {
      const mocks = mocksIn(options.mocks, code, sources);
      this.results.push(
        await withPool(DEFAULT_TIMEOUT_MS, (pool) => pinWith(mocks, code, sources, pool, options), cores),
      );
      if (performance.now() - started > CUT_SHORT * 1000 * seconds) this.cutShort.set(name, seconds);
    } catch (error) {
      // A full disk would meet every other module too.
      if ("syscall" in Object(error)) throw error;
      this.problems.set(name, messageOf(error));
    }
  }

  private weightOf({ name, isEdge }: Ordered): number {
    const all = isEdge ? [...this.steered.keys()] : [name];
    return (
      (isEdge ? WEIGHT.edge : 1) * WEIGHT.base +
      all.reduce((sum, each) => sum + this.gapsIn(each), 0) ** WEIGHT.power
    );
  }

  private gapsIn(name: string): number {
    const steered = this.steered.get(name);
    return steered ? this.ledger.standingOf(name, steered).gaps : 0;
  }

  private hasCode(name: string): boolean {
    const code = this.codes.get(name);
    return code !== undefined && !onlyPassesOn(code);
  }

  /** By the name of its suite, so that two modules which would share one are in one shard. */
  private isInShard(name: string): boolean {
    const { shard } = this.options;
    return isInShard(stemFor(this.sources.tree.root, this.fileOf(name)).toLowerCase(), shard);
  }

  private fileOf(name: string): string {
    return path.resolve(this.sources.tree.root, name);
  }
}

const UNREAD: Standing = {
  branches: { reached: 0, total: 0 },
  mutants: 0,
  killed: 0,
  coverage: { file: "", source: "", unreached: [], branches: [] },
  gaps: 0,
};
