// The inputs that are worth varying: those that reached something new, or came nearer to it.
import type { Offer } from "../core/clues";
import type { Both } from "../core/both";
import { addToGroup } from "../core/group-by";
import type { JsonInput } from "../core/json-input";
import { isMisuse } from "../core/observation";
import { Aim } from "./aim";
import { Champions, type Trait } from "./champions";
import type { Chance } from "./chance";
import type { GeneratedInput } from "./inputs";
import type { Opened, Space } from "./kinds/input-kind";
import type { Overlooked } from "./policies/overlooked";
import type { Find, ObservedInput } from "./side";
import type { Trial } from "./sides";

type Vary = () => GeneratedInput | undefined;

const MAX_REJECTS = 500;

export class Corpus {
  /** Each was the first, or the simplest, to do something. */
  readonly finds: Find[] = [];
  /** Inputs that could not be kept, and why. */
  readonly rejects = new Map<JsonInput, string>();
  opened?: Opened;
  private readonly typical: Vary[] = [];
  private readonly champions = new Champions<Vary>();
  private readonly parents: Vary[] = [];
  private readonly byRegion = new Map<number, Vary[]>();
  private readonly aim?: Aim;

  /** `aim` holds the regions that matter most. */
  constructor(
    readonly space: Space,
    private readonly chance: Chance,
    private readonly overlooked: Overlooked,
    aim: readonly number[] = [],
  ) {
    this.aim = aim.length > 0 ? new Aim(aim) : undefined;
  }

  /** Whether a lean run makes an input worth a full one. */
  isPromising(trial: Trial): boolean {
    const observed = this.usable(trial);
    if (observed) this.aim?.count(observed.reached);
    return observed !== undefined && this.champions.claim(observed, this.traitsOf(observed));
  }

  /** Takes an input's full run. Tells whether it did something new, or failed to do what its lean run did. */
  learn(full: Trial, lean: Trial): "news" | "false lead" | undefined {
    const find = this.usable(full) as Find | undefined;
    if (find === undefined) return undefined;
    const traits = this.traitsOf(find);
    const isNews = !traits.every((trait) => this.champions.has(trait));
    const parent = this.champions.crown(find, traits, () => this.space.learn(find));
    if (parent) this.add(find, parent);
    if (parent && find.flaw !== "unreal") this.finds.push(find);
    const isBorneOut = joined(lean).reached.every((id) => this.champions.has(id));
    return !isBorneOut ? "false lead" : isNews ? "news" : undefined;
  }

  /** Takes the full run of an input that had no lean one. Gives it back, unless it cannot be built on. */
  welcome(trial: Trial): Find | undefined {
    this.isPromising(trial);
    this.learn(trial, trial);
    return this.usable(trial) as Find | undefined;
  }

  /** Whatever worked from the start is varied, though something smaller may do the same. */
  startFrom(opened: Opened): void {
    this.opened = opened;
    for (const find of opened.working)
      if (!this.finds.some(({ input }) => input === find.input)) this.finds.push(find);
    for (const find of opened.typical) this.typical.push(this.adopt(find));
    for (const find of opened.habits) this.adopt(find);
  }

  forgetFalseLeads(): void {
    this.champions.forgetClaims();
  }

  /** Has an input varied too, though it did nothing new. */
  adopt(find: Find): Vary {
    const parent = this.space.learn(find);
    this.add(find, parent);
    return parent;
  }

  /** Favours what is aimed at, what is new, and what few inputs do. */
  anInput(): GeneratedInput | undefined {
    const { chance, aim, parents, byRegion } = this;
    const aParent = (): Vary | undefined =>
      chance.among(
        [
          aim ? 8 : 0,
          () => chance.pick(byRegion.get(aim?.aRegion(chance, (id) => byRegion.has(id)) ?? -1) ?? []),
        ],
        [3, () => this.champions.aRareParent(chance)],
        [1, () => parents.at(-1 - chance.below(20))],
        [0.5, () => chance.pick(parents)],
        [0.7, () => chance.pick(this.typical)],
      );
    return chance.among([6, () => aParent()?.()], [1, () => this.space.fresh()]);
  }

  /** One that is likely to enter a region. The later parents are the simpler ones. */
  anInputThrough(region: number): GeneratedInput | undefined {
    const parents = this.byRegion.get(region) ?? [];
    return parents[Math.max(this.chance.below(parents.length), this.chance.below(parents.length))]?.();
  }

  private add(find: Find, parent: Vary): void {
    this.parents.push(parent);
    for (const id of find.reached)
      if (!isMisuse(find) || !this.byRegion.has(id)) addToGroup(this.byRegion, id, parent);
  }

  private usable(trial: Trial): ObservedInput | undefined {
    const observed = joined(trial, this.space.sharedMembers);
    const reason = this.overlooked.reasonToDrop(observed, this.space.maxSize);
    if (reason !== undefined && this.rejects.size < MAX_REJECTS) this.rejects.set(trial.input, reason);
    return reason === undefined ? observed : undefined;
  }

  private traitsOf(observed: ObservedInput): Trait[] {
    const { reached, names = [], status } = observed;
    const aimed = this.aim && !isMisuse(observed) ? this.aim.traitsOf(reached) : [];
    return ([status] as Trait[]).concat(reached, names, aimed);
  }
}

/** Two sides' runs as one, which reaches whatever either does. */
function joined({ before, after }: Trial, shared?: (offers: Both<Offer>) => Offer): ObservedInput {
  if (before === after || before.crash || after.crash) return before.crash ? before : after;
  const [old, now] = [before.clues, after.clues];
  const isUnreal = before.flaw === "unreal" || after.flaw === "unreal";
  return {
    ...after,
    reached: before.reached.concat(after.reached),
    distances: before.distances?.concat(after.distances ?? []) ?? after.distances,
    missingName: before.missingName && after.missingName,
    // A call that fails on one side only is a difference, and no misuse.
    flaw: isUnreal ? "unreal" : isMisuse(after) && !isMisuse(before) ? before.flaw : after.flaw,
    clues: old &&
      now && {
        ...now,
        asked: [...old.asked, ...now.asked],
        wanted: [...old.wanted, ...now.wanted],
        operands: [...old.operands, ...now.operands],
        patterns: [...old.patterns, ...now.patterns],
        offers: now.offers.map(
          (offer, step) => offer && old.offers[step] && shared?.({ before: old.offers[step], after: offer }),
        ),
      },
  };
}
