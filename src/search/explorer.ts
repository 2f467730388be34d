// The search for inputs: keep those that reach something new or come nearer to it, and vary them.
import type { Clues, Detail } from "../core/clues";
import type { JsonInput } from "../core/json-input";
import type { Runner } from "../run/runner";
import { Aim } from "./aim";
import { Champions, type Trait } from "./champions";
import type { Chance } from "./chance";
import type { Find } from "./find";
import { asExample } from "./inputs";
import { observeAll, TimeLimit, type Side } from "./observe";
import { Spares } from "./spares";

/** The inputs that a suite could take. */
export interface Space {
  readonly seeds: readonly JsonInput[];
  fresh(): JsonInput | undefined;
  /** Takes note of an input worth keeping, and gives the way to vary it. */
  learn(input: JsonInput, clues: Clues): () => JsonInput | undefined;
}

export interface Budget {
  readonly runs: number;
  /** As `performance.now` counts. With one, the search also ends when it stops finding anything. */
  readonly deadline?: number;
  /** Asked after each round, with the count of runs so far. */
  readonly shouldGoOn?: (runs: number) => boolean | Promise<boolean>;
}

interface Preferences {
  /** Inputs whose text is longer are not kept. */
  readonly maxSize?: number;
  /** The regions that matter most. */
  readonly aim?: readonly number[];
}

interface Parent {
  readonly find: Find;
  readonly vary: () => JsonInput | undefined;
}

const ROUND = 160;
const MAX_STEPS = 300_000;
/** Modules that take this many steps to load are shared by a round's inputs. */
const COSTLY_LOADING = 100;
const LIMIT_MS = 1000;
const MIN_PATIENCE = 20_000;

export class Explorer {
  /** Each was the first, or the simplest, to do something. */
  readonly finds: Find[] = [];
  readonly spares: Spares;
  /** Inputs that did something new, and could not be kept. */
  readonly rejects: { readonly input: JsonInput; readonly reason: string }[] = [];
  runs = 0;
  isWarm = false;
  private readonly tried = new Set<JsonInput>();
  private readonly champions = new Champions<Parent>();
  private readonly recent: Parent[] = [];
  private readonly adopted = new Map<JsonInput, Parent>();
  private readonly maxSize: number;
  private readonly aim?: Aim<Parent>;
  private lastNews = 0;

  /** The `sides` run the same steered code. What is found does not depend on how many there are. */
  constructor(
    private readonly sides: readonly Side[],
    private readonly space: Space,
    private readonly chance: Chance,
    { maxSize = Infinity, aim = [] }: Preferences = {},
  ) {
    this.spares = new Spares(chance);
    this.maxSize = maxSize;
    this.aim = aim.length > 0 ? new Aim(aim) : undefined;
  }

  async explore({ runs, deadline, shouldGoOn }: Budget): Promise<void> {
    const hasTime = (): boolean =>
      deadline === undefined ||
      (performance.now() < deadline && this.runs - this.lastNews < Math.max(MIN_PATIENCE, this.lastNews));
    const seeds = await this.observe(this.untried(this.space.seeds), "brief");
    this.isWarm = seeds.every(({ steps }) => steps > COSTLY_LOADING);
    await this.take(seeds);
    // The next round is made while this one runs.
    let round = this.nextRound(runs);
    for (let idle = 0; idle < 3 && hasTime(); idle = round.length === 0 ? idle + 1 : 0) {
      const running = this.observe(round, "brief", undefined, this.isWarm);
      await new Promise((resolve) => setImmediate(resolve));
      round = this.nextRound(runs);
      const observed = await running;
      for (const { reached } of observed) this.aim?.count(reached);
      await this.take(this.isWarm ? await this.confirmed(observed) : observed);
      if ((await shouldGoOn?.(this.runs)) === false) return;
    }
  }

  /** Keeps those of some inputs, which came from elsewhere, that do something new. */
  async consider(inputs: readonly JsonInput[]): Promise<void> {
    this.runs += inputs.length;
    await this.take(await this.observe(inputs, "brief"));
  }

  /** Has these inputs varied too, though they reached nothing new. */
  async adopt(inputs: readonly JsonInput[]): Promise<void> {
    const unknown = inputs.filter((input) => !this.adopted.has(input));
    for (const find of await this.observe(unknown, "full"))
      this.adopted.set(find.input, { find, vary: this.space.learn(find.input, find.clues) });
  }

  /** New inputs that are likely to enter a region. */
  variationsThrough(region: number, count: number): JsonInput[] {
    const { chance } = this;
    const enters = ({ find }: Parent): boolean => !find.clues.isMisuse && find.reached.includes(region);
    const [found, adopted] = [this.recent.filter(enters), [...this.adopted.values()].filter(enters)];
    const made = Array.from({ length: count }, () =>
      chance
        .among(
          [2, () => this.champions.parentFor(region)],
          [4, () => chance.pick(found)],
          [4, () => chance.pick(adopted)],
        )
        ?.vary(),
    );
    return [...new Set(made.filter((input) => input !== undefined))];
  }

  /** Gives those that ran to their end, in order. A hang or a crash costs only its own input. */
  async observe(
    inputs: readonly JsonInput[],
    detail: Detail,
    runner?: Runner,
    isWarm = false,
  ): Promise<Find[]> {
    const sides = this.sides.filter(({ suite }) => suite.runner === (runner ?? suite.runner));
    const share = Math.ceil(inputs.length / sides.length);
    const parts = await Promise.all(
      sides.map((side, index) =>
        observeAll(side, inputs.slice(index * share, (index + 1) * share).map(asExample), {
          time: new TimeLimit(LIMIT_MS),
          maxSteps: MAX_STEPS,
          isWarm,
          detail,
        }),
      ),
    );
    return parts.flat().filter((each): each is Find => {
      const reason =
        each.crash?.reason ??
        each.clues?.missingName ??
        (each.size > this.maxSize ? "its output is too long to review" : undefined);
      if (reason !== undefined && this.rejects.length < 500) this.rejects.push({ input: each.input, reason });
      return reason === undefined && each.clues !== undefined;
    });
  }

  private nextRound(runs: number): JsonInput[] {
    const count = Math.min(ROUND, runs - this.runs, 16 + this.runs);
    const round: JsonInput[] = [];
    for (let tries = 0; tries < 2 * count && round.length < count; tries++) {
      const input = this.chance.among([6, () => this.aParent()?.vary()], [1, () => this.space.fresh()]);
      round.push(...this.untried([input]));
    }
    this.runs += round.length;
    return round;
  }

  private untried(inputs: readonly (JsonInput | undefined)[]): JsonInput[] {
    return inputs.filter(
      (input): input is JsonInput => input !== undefined && this.tried.size < this.tried.add(input).size,
    );
  }

  /** Favours what is new, and what few inputs do. */
  private aParent(): Parent | undefined {
    const { chance } = this;
    return chance.among(
      [this.aim ? 8 : 0, () => this.aim?.aParent(chance)],
      [3, () => this.champions.aRareParent(chance)],
      [1, () => chance.pick(this.recent.slice(-20))],
      [0.5, () => chance.pick(this.recent)],
    );
  }

  /** Runs again, on fresh modules, the inputs that seemed to do something new on shared ones. */
  private confirmed(observed: readonly Find[]): Promise<Find[]> {
    const promising = observed.filter((find) => {
      if (this.champions.mayWin(find, this.traitsOf(find))) return true;
      this.spares.offer(find);
      return false;
    });
    return this.observe(
      promising.map(({ input }) => input),
      "brief",
    );
  }

  private async take(observed: readonly Find[]): Promise<void> {
    const promising = new Map<JsonInput, { digest: string; won: Trait[] }>();
    for (const each of observed) {
      const traits = this.traitsOf(each);
      if (!traits.every((trait) => this.champions.has(trait))) this.lastNews = this.runs;
      const won = this.champions.contest(each, traits);
      if (won.length > 0) promising.set(each.input, { digest: each.digest, won });
      else this.spares.offer(each);
    }
    for (const find of await this.observe([...promising.keys()], "full")) {
      const { digest, won = [] } = promising.get(find.input) ?? {};
      const parent = { find, vary: this.space.learn(find.input, find.clues) };
      this.champions.setParent(won, parent);
      this.recent.push(parent);
      this.aim?.add(parent, find.reached);
      if (find.clues.isUnreal) continue;
      if (find.digest === digest) this.finds.push(find);
      else this.rejects.push({ input: find.input, reason: "its output varies from run to run" });
    }
  }

  /** What an input did. Where it failed for want of a field, having asked for that field is progress too. */
  private traitsOf({ reached, clues }: Find): Trait[] {
    const wanted = clues.isMisuse ? clues.wanted.slice(0, 8).map(([, key]) => `.${key}`) : [];
    const aimed = clues.isMisuse ? [] : (this.aim?.traitsOf(reached, clues.marks) ?? []);
    return [
      ...reached,
      ...clues.marks,
      ...clues.called,
      ...clues.asked.map(([name]) => `?${name}`),
      ...wanted.filter((key) => /^\.[a-z]\w*$/i.test(key)),
      ...aimed,
    ];
  }
}
