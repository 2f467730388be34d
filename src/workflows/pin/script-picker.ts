// Chooses the few scripts that are worth a reviewer's time: first for branches, then for mutants.
import type { Mutant } from "../../core/code/mutants";
import { addToGroup } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import type { Pool } from "../../run/process/pool";
import type { Runner } from "../../run/runner";
import type { Version } from "../../run/versions/version";
import type { Explorer } from "../../search/explorer";
import { costOf, type Find } from "../../search/find";
import { firstDifference } from "../../search/first-difference";
import { compiling, switching, type Mutate } from "../../search/mutated-versions";
import { simplerScripts } from "../../search/values/simpler";
import type { SearchableSuite } from "../../suites/suite";

/** A region's id, a branch's mark, or an export's name. */
export type Goal = number | string;

export interface PickerSetUp {
  readonly suite: SearchableSuite;
  readonly pool: Pool;
  readonly explorer: Explorer;
  readonly traced: Version;
  readonly isChecked: boolean;
  /** A real call is kept as it was made. */
  readonly mayShrink: boolean;
  readonly goals: ReadonlySet<Goal>;
}

interface Effort {
  readonly tried: number;
  readonly variations: number;
  readonly deadline: number;
}

const SMALL_ENOUGH = 55;
const MAX_SHRINKS = 8;
const MAX_OFFERS = 30;
const MAX_TRIES = 60;
const MUTANTS_AT_A_TIME = 24;

export class ScriptPicker {
  /** The mutants that each script is the first to kill. */
  readonly kills = new Map<Mutant, JsonInput>();
  judged = 0;
  private mutate: Mutate;

  /** `kept` starts as the scripts that are stored already. */
  constructor(
    private readonly setUp: PickerSetUp,
    readonly kept: Find[],
  ) {
    this.mutate = compiling(setUp.traced);
  }

  goalsOf({ reached, clues }: Find): Goal[] {
    return [...new Set([...reached, ...clues.marks, ...clues.called])].filter((goal) =>
      this.setUp.goals.has(goal),
    );
  }

  /** Takes whichever script reaches the most for its length, again and again. */
  async coverBranches(deadline: number): Promise<void> {
    const covered = new Set(this.kept.flatMap((each) => this.goalsOf(each)));
    const stored = this.kept.length;
    const [idle] = await this.setUp.explorer.observe(["[]"], "brief");
    const onLoading = new Set(idle && this.goalsOf(idle));
    let candidates = this.setUp.explorer.finds.map((find) => ({ find, gain: this.goalsOf(find) }));
    for (;;) {
      candidates = candidates
        .map(({ find, gain }) => ({ find, gain: gain.filter((goal) => !covered.has(goal)) }))
        .filter(({ gain }) => gain.length > 0);
      const worth = ({ find, gain }: (typeof candidates)[number]): number =>
        gain.length / (costOf(find) + 60);
      if (candidates.length === 0) break;
      const { find, gain } = candidates.reduce((a, b) => (worth(b) > worth(a) ? b : a));
      const keepsGain = (other: Find): boolean => {
        const goals = new Set(this.goalsOf(other));
        return gain.every((goal) => goals.has(goal) || onLoading.has(goal));
      };
      const smallest = await this.shrink(find, deadline, (others) => Promise.resolve(others.find(keepsGain)));
      this.kept.push(smallest);
      for (const goal of this.goalsOf(smallest)) covered.add(goal);
    }
    this.dropNeedless(stored);
  }

  /** Makes these mutants quicker to run, if the scripts that are kept so far cannot tell. */
  async addSwitches(mutants: readonly Mutant[]): Promise<void> {
    const { suite, traced } = this.setUp;
    this.mutate = await switching(
      traced,
      mutants,
      async (version) => !(await firstDifference({ suite, version }, this.kept)),
    );
  }

  /** Notes which mutants the scripts kill, and returns those that they miss. */
  async judge(mutants: readonly Mutant[], deadline: number, onProgress: () => void): Promise<Mutant[]> {
    const kept = this.kept.toSorted((a, b) => a.steps - b.steps);
    const survives = await this.setUp.pool.map(mutants, async (mutant, runner) => {
      if (performance.now() > deadline) return false;
      const killer = await this.killerAmong(kept, mutant, runner);
      if (killer) this.kills.set(mutant, killer.input);
      this.judged++;
      onProgress();
      return killer === undefined;
    });
    return mutants.filter((_, index) => survives[index]);
  }

  /** Adds a script for each mutant that those after the first `tried` miss too: one that the search met, or one of so many new `variations`. */
  async killSurvivors(
    mutants: readonly Mutant[],
    { tried, variations, deadline }: Effort,
    onProgress: (done: number) => void,
  ): Promise<void> {
    const { pool, explorer } = this.setUp;
    const byRegion = new Map<number, Find[]>();
    for (const find of explorer.finds
      .filter(({ clues }) => !clues.isMisuse)
      .toSorted((a, b) => costOf(a) - costOf(b)))
      for (const region of find.reached) addToGroup(byRegion, region, find);

    for (let from = 0; from < mutants.length && performance.now() < deadline; from += MUTANTS_AT_A_TIME) {
      const [batch, known] = [mutants.slice(from, from + MUTANTS_AT_A_TIME), this.kept.slice(tried)];
      const varied = new Map(
        batch.map((mutant) => [mutant, explorer.variationsThrough(mutant.region, variations)]),
      );
      const killers = await pool.map(batch, async (mutant, runner) => {
        if (performance.now() > deadline) return undefined;
        const others =
          variations > 0
            ? (await explorer.observe(varied.get(mutant) ?? [], "brief", runner, explorer.isWarm)).filter(
                ({ clues }) => !clues.isMisuse,
              )
            : [
                ...evenly(byRegion.get(mutant.region) ?? [], MAX_TRIES),
                ...explorer.spares.through(mutant.region),
              ];
        const first = await this.killerAmong([...known, ...others], mutant, runner);
        if (first === undefined || known.includes(first)) return first;
        // It may have been observed on shared modules.
        const killer = await this.killerAmong(
          await explorer.observe([first.input], "brief", runner),
          mutant,
          runner,
        );
        if (killer === undefined || costOf(killer) < SMALL_ENOUGH) return killer;
        return this.shrink(killer, deadline, (smaller) => this.killerAmong(smaller, mutant, runner), runner);
      });
      for (const [index, mutant] of batch.entries()) {
        const found = killers[index];
        if (found === undefined) continue;
        // A script that was added a moment ago may do as well.
        const latest = known.includes(found)
          ? found
          : await this.killerAmong(this.kept.slice(tried + known.length), mutant, pool.runners[0] as Runner);
        if (latest === undefined) this.kept.push(found);
        this.kills.set(mutant, (latest ?? found).input);
      }
      onProgress(from + batch.length);
    }
  }

  private async killerAmong(
    finds: readonly Find[],
    mutant: Mutant,
    runner: Runner,
  ): Promise<Find | undefined> {
    const reaching = finds.filter(({ reached }) => reached.includes(mutant.region));
    if (reaching.length === 0) return undefined;
    const side = { suite: this.setUp.suite.using(runner), version: this.mutate(mutant) };
    return (await firstDifference(side, reaching, true)) as Find | undefined;
  }

  private async shrink(
    start: Find,
    deadline: number,
    firstGood: (others: Find[]) => Promise<Find | undefined>,
    runner?: Runner,
  ): Promise<Find> {
    const { explorer } = this.setUp;
    let smallest = start;
    for (
      let round = 0;
      this.setUp.mayShrink && round < MAX_SHRINKS && performance.now() < deadline;
      round++
    ) {
      const offers = simplerScripts(smallest.input, this.setUp.isChecked).slice(0, MAX_OFFERS);
      const others = await explorer.observe(offers, "brief", runner, explorer.isWarm);
      // A script that worked must not shrink to one that only fails.
      const isFair = ({ clues }: Find): boolean =>
        !clues.isUnreal &&
        (!clues.isMisuse || start.clues.isMisuse) &&
        (!clues.hasThrown || start.clues.hasThrown);
      const smaller = await firstGood(
        others
          .filter((each) => isFair(each) && costOf(each) < costOf(smallest))
          .sort((a, b) => costOf(a) - costOf(b)),
      );
      if (smaller === undefined) break;
      smallest = smaller;
    }
    if (!explorer.isWarm || smallest === start) return smallest;
    return (await firstGood(await explorer.observe([smallest.input], "brief", runner))) ?? start;
  }

  /** An early choice may reach nothing that later ones do not. */
  private dropNeedless(stored: number): void {
    const counts = new Map<Goal, number>();
    const count = (find: Find, change: number): void =>
      this.goalsOf(find).forEach((goal) => counts.set(goal, (counts.get(goal) ?? 0) + change));
    for (const find of this.kept) count(find, 1);
    for (const find of this.kept.slice(stored).sort((a, b) => costOf(b) - costOf(a))) {
      if (this.goalsOf(find).some((goal) => counts.get(goal) === 1)) continue;
      count(find, -1);
      this.kept.splice(this.kept.indexOf(find), 1);
    }
  }
}

function evenly<Item>(items: readonly Item[], count: number): Item[] {
  const stride = Math.ceil(items.length / count);
  return items.filter((_, index) => index % stride === 0);
}
