// Adds a script for each mutant that the chosen ones miss.
import type { Mutant } from "../../core/code/mutants";
import { inChunks } from "../../core/group-by";
import { costOf } from "../../search/champions";
import type { Activity, GeneratedInput } from "../../search/inputs";
import type { Budget } from "../../search/policies/budget";
import { NEIGHBOURS, type Hunt, type Kills } from "../../search/policies/killing";
import { reachOf } from "../../search/reach";
import type { Find, ObservedInput } from "../../search/side";
import { MAX_OFFERS, simplerAmong, type Picking } from "./cover";

export interface Killing extends Picking {
  readonly onProgress: (activity: Activity) => void;
}

/** A script that costs less is not worth shrinking. */
const SMALL_ENOUGH = 45;
/** So many groups of neighbours are worked on at once, whatever the number of cores. */
const WAVE = 6;
/** How many of a pass's scripts one mutant meets, as a share. Many a mutant changes a value and never a result. */
const SHARE_TRIED = 0.25;

/** Where the scripts take this long together, the clock is looked at after every few mutants. */
const SLOW_MS = 400;
const FEW = 4;

export class MutantKiller {
  readonly kills: Kills = new Map<Mutant, ObservedInput>();
  readonly added: ObservedInput[] = [];
  /** The mutants that the chosen scripts miss. Those for which there was no time are in neither list. */
  alive: Mutant[] = [];

  constructor(private readonly killing: Killing) {}

  async judge(hunt: Hunt, mutants: readonly Mutant[], budget: Budget): Promise<void> {
    const [reach, judged] = [reachOf(hunt.known), new Set<Mutant>()];
    // One that must be loaded costs most, so where time runs out, it is those that are left.
    const isOnLoading = ({ region }: Mutant): number => Number(hunt.ground.onLoading.has(region));
    const ordered = mutants.toSorted((a, b) => isOnLoading(a) - isOnLoading(b));
    const isSlow =
      hunt.ground.side.suite.settings.staysLoaded ||
      hunt.known.reduce((sum, { ms = 0 }) => sum + ms, 0) > SLOW_MS;
    const kills = await hunt.inChunks(this.killing.pool, ordered, async (own, chunk) => {
      const found: Kills = new Map();
      for (const some of inChunks(chunk, isSlow && budget.hasDeadline ? FEW : NEIGHBOURS)) {
        if (budget.isLate) break;
        for (const mutant of some) judged.add(mutant);
        this.killing.onProgress({ doing: "mutating", done: judged.size, total: mutants.length });
        for (const kill of await own.kills(some, reach)) found.set(...kill);
      }
      return found;
    });
    this.alive = mutants.filter((mutant) => judged.has(mutant));
    this.note(kills);
  }

  /** Each group of living neighbours meets so many new variations, or with none, what the search has found. */
  async seek(hunt: Hunt, variations: number, budget: Budget): Promise<void> {
    const { pool, session, onProgress } = this.killing;
    const waves = inChunks(inChunks(this.alive, NEIGHBOURS / 2), WAVE);
    for (const [index, wave] of waves.entries()) {
      if (budget.isLate) return;
      onProgress({ doing: "seeking holes", done: (index * WAVE * NEIGHBOURS) / 2, total: this.alive.length });
      const groups = wave.map((group) => group.filter((mutant) => !this.kills.has(mutant)));
      const found = await pool.share(groups, (group, runner) =>
        this.killersOf(group, this.inputsFor(group, variations), hunt.on(runner), budget),
      );
      // A script is kept only if it kills something that no earlier one does.
      const before = this.added.length;
      const reach = reachOf(found.flat(), "as given");
      this.note(await hunt.inChunks(pool, this.alive, (own, chunk) => own.kills(chunk, reach)));
      const needed = new Set(this.kills.values());
      this.added.push(...found.flat().filter((script) => needed.has(script)));
      const learnt = await session.sides.observe(this.added.slice(before), { purpose: "learn" });
      for (const { after } of learnt) if (after.clues) session.corpus.adopt(after as Find);
    }
  }

  private inputsFor(group: readonly Mutant[], variations: number): GeneratedInput[] {
    const { session } = this.killing;
    const regions = group.map(({ region }) => region);
    if (variations === 0)
      return session.corpus.finds.filter(({ reached }) => regions.some((id) => reached.includes(id)));
    let turn = 0;
    return session.newInputs(variations, () =>
      session.corpus.anInputThrough(regions[turn++ % regions.length] ?? -1),
    );
  }

  private async killersOf(
    group: readonly Mutant[],
    inputs: readonly GeneratedInput[],
    hunt: Hunt,
    budget: Budget,
  ): Promise<ObservedInput[]> {
    if (budget.isLate) return [];
    const { limits, corpus } = this.killing.session;
    const { maxSize } = corpus.space;
    const scouted = (await hunt.scout(inputs, limits.usual))
      .filter((each) => !each.crash && !each.flaw && this.killing.isFair(each) && each.size <= maxSize)
      .sort((a, b) => costOf(a) - costOf(b));
    const leads = await hunt.leads(
      group,
      reachOf(scouted, "as given"),
      Math.max(60, SHARE_TRIED * inputs.length),
    );
    const killers: ObservedInput[] = [];
    for (const [mutant, lead] of leads) {
      const killer = await hunt.follow(mutant, lead, {
        simpler: this.killing.simpler,
        usable: async (others, last) =>
          simplerAmong(await hunt.scout(others, limits.usual), last, this.killing),
        budget: budget.part(1, costOf(lead) < SMALL_ENOUGH ? 0 : MAX_OFFERS),
      });
      if (killer === undefined || killer.size > maxSize) continue;
      killers.push(killer);
      leads.delete(mutant);
      for (const other of (await hunt.leads([...leads.keys()], reachOf([killer]))).keys())
        leads.delete(other);
    }
    return killers;
  }

  private note(kills: Kills): void {
    for (const [mutant, script] of kills) this.kills.set(mutant, script);
    this.alive = this.alive.filter((mutant) => !kills.has(mutant));
  }
}
