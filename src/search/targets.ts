// The changed code of two sides, as the regions that a run must enter.
import { both, SIDE_NAMES, type Both, type SideName } from "../core/both";
import { contains } from "../core/code/mutants";
import type { TracedCode } from "../core/code/regions";
import { placesIn, rangeOf } from "../core/code/syntax";
import type { CodeSpot } from "../core/code/tokens";
import { addToGroup } from "../core/group-by";
import { isMisuse } from "../core/observation";
import type { ChangedFile } from "./changed-code";
import { traceFiles } from "./reach";
import type { Trial } from "./sides";

export interface SourceLine {
  readonly file: string;
  readonly line: number;
  /** It is a line of the old code. */
  readonly side?: "before";
}

export interface Block {
  readonly file: string;
  readonly start: number;
}

export interface Target {
  readonly spot: CodeSpot;
  readonly place: SourceLine;
  /** Entering any one of these runs it. */
  readonly regions: readonly number[];
}

/** Numbers the regions of both sides in one sequence, so that what the two reached can be put together. */
export function traceBoth(
  files: Both<readonly string[]>,
  rewritten?: ReadonlyMap<string, string>,
): Both<TracedCode[]> {
  const before = traceFiles(files.before, 0, rewritten);
  return {
    before,
    after: traceFiles(files.after, before.flatMap(({ regions }) => regions).length, rewritten),
  };
}

export class Targets {
  readonly all: Target[] = [];
  readonly reached = new Set<Target>();
  /** Some input has run more of the project's code than loading it does. */
  hasCalledCode: boolean;
  private readonly entered = new Set<number>();
  private readonly byRegion = new Map<number, Target[]>();
  private readonly runOnLoading: Target[];
  private readonly countOfRegions: number;

  constructor(
    readonly files: readonly ChangedFile[],
    private readonly code: Both<readonly TracedCode[]>,
    private readonly onLoading: ReadonlySet<number>,
  ) {
    for (const side of SIDE_NAMES) this.addSide(side, code[side]);
    for (const target of this.all)
      for (const region of target.regions) addToGroup(this.byRegion, region, target);
    this.runOnLoading = [...onLoading].flatMap((region) => this.byRegion.get(region) ?? []);
    const regions = code.after.flatMap((each) => each.regions);
    this.countOfRegions = code.before.flatMap((each) => each.regions).length + regions.length;
    this.hasCalledCode = regions.length > 0 && regions.every(({ id }) => onLoading.has(id));
  }

  get areAllReached(): boolean {
    return this.reached.size === this.all.length;
  }

  get regions(): number[] {
    return [...this.byRegion.keys()].filter((region) => !this.onLoading.has(region));
  }

  /** A lean run does not show what ran as the modules loaded. */
  runBy({ before, after }: Trial): Target[] {
    const run = new Set(this.runOnLoading);
    for (const { reached } of [before, after])
      for (const region of reached) this.byRegion.get(region)?.forEach((target) => run.add(target));
    return [...run];
  }

  /** Counts what a trial ran, unless it gave nothing to compare. */
  note(trial: Trial): Target[] {
    if (trial.before.crash && trial.after.crash) return [];
    const isCalled = (id: number): boolean => id < this.countOfRegions && !this.onLoading.has(id);
    this.hasCalledCode ||= SIDE_NAMES.some((side) => trial[side].reached.some(isCalled));
    const run = this.runBy(trial);
    // Code that only ever met a nonsense argument has not been tried.
    if (isMisuse(trial.before) && isMisuse(trial.after)) return run;
    for (const target of run) this.reached.add(target);
    for (const id of trial.after.reached) this.entered.add(id);
    return run;
  }

  /** The blocks of the new code, changed or not, that a trial has entered, or else all that have been. */
  blocksRun(trial?: Trial): Block[] {
    const entered = new Set(trial ? trial.after.reached : [...this.entered, ...this.onLoading]);
    return blocksOf(this.code.after, entered);
  }

  private addSide(side: SideName, code: readonly TracedCode[]): void {
    const users = new Map<string, number[]>();
    const usersOf = (name: string): number[] => {
      if (!users.has(name))
        users.set(
          name,
          regionsUsing(name, code).filter((id) => !this.onLoading.has(id)),
        );
      return users.get(name) as number[];
    };
    for (const { names, paths, lines } of this.files) {
      const traced = code.find(({ file }) => file === paths[side]);
      for (const pair of traced ? lines : []) {
        const place = placeOf(names, pair, pair.after ? "after" : "before");
        for (const spot of pair[side]?.spots ?? []) {
          const own = traced?.regions[spot.region]?.id ?? -1;
          // A constant has not been tried until something has used it.
          const uses = spot.holder !== undefined && this.onLoading.has(own) ? usersOf(spot.holder) : [];
          this.all.push({ spot, place, regions: uses.length > 0 ? uses : [own] });
        }
      }
    }
  }
}

export function placeOf(names: Both<string>, pair: ChangedFile["lines"][number], side: SideName): SourceLine {
  return { file: names[side], line: pair[side]?.line ?? 1, ...(side === "before" && { side }) };
}

export function distinctPlaces(places: readonly SourceLine[]): SourceLine[] {
  const byName = new Map(places.map((place) => [JSON.stringify(place), place]));
  const order = both((side) => [...byName.values()].filter((place) => (place.side ?? "after") === side));
  return [order.after, order.before].flatMap((own) =>
    own.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1)),
  );
}

/** The blocks of a file in which a name is used. */
export function blocksUsing(name: string, file: string): Block[] {
  const code = traceFiles([file]);
  return blocksOf(code, new Set(regionsUsing(name, code)));
}

function blocksOf(code: readonly TracedCode[], ids: ReadonlySet<number>): Block[] {
  return code.flatMap(({ file, regions }) =>
    regions.filter(({ id }) => ids.has(id)).map(({ start }) => ({ file, start })),
  );
}

function regionsUsing(name: string, files: readonly TracedCode[]): number[] {
  return files
    .filter(({ source }) => source.includes(name))
    .flatMap(({ program, regions }) =>
      placesIn(program)
        .filter(
          ({ node, key }) =>
            node.type === "Identifier" && node.name === name && key !== "key" && key !== "params",
        )
        .flatMap(({ node }) => regions.findLast((region) => contains(region, rangeOf(node)))?.id ?? []),
    );
}
