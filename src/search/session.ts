// The one loop of every search. It runs batches of inputs lean, and only the promising ones in full.
import { setImmediate as nextTurn } from "node:timers/promises";
import { inChunks } from "../core/group-by";
import type { JsonInput } from "../core/json-input";
import type { Corpus } from "./corpus";
import { withoutRepeats, type GeneratedInput } from "./inputs";
import { Budget, MadeUpLimits, type Limits } from "./policies/budget";
import type { Sides, Trial } from "./sides";

type Pages = AsyncIterable<readonly GeneratedInput[]> | Iterable<readonly GeneratedInput[]>;

/** Hears of each batch, in the order in which they were made. What it is given are only leads. */
type Listener = (trials: readonly Trial[]) => Promise<void> | void;

const FIRST_BATCH = 16;
const MAX_BATCH = 250;
const MAX_UNDER_WAY = 8;
/** Starting another process costs about as much as this many runs. */
const RUNS_FOR_A_HELPER = 1500;
/** A batch is thin if fewer than this share of its inputs could be made, since the rest came out as repeats. */
const THIN = 0.1;
const MAX_THIN_BATCHES = 3;
/** Even a search that is out of time tries a few typical calls. */
const MAX_WHEN_LATE = 30;

/**
 * Several batches are under way at once, so that no runner waits. Their results are taken in the order of their
 * making, so what is found depends on neither the number of cores nor their speed. It rests between calls.
 */
export class Session<Learner extends Corpus | undefined = Corpus> {
  runs = 0;
  readonly limits = new MadeUpLimits();
  private readonly tried = new Set<JsonInput>();
  /** Each gives the function that takes its results. */
  private readonly underWay: Promise<() => Promise<void> | void>[] = [];
  private batches = 0;
  private turns = 0;
  private hasSeeds = false;

  /** Without a `corpus`, it only runs what it is given. */
  constructor(
    readonly sides: Sides,
    readonly corpus: Learner,
    private readonly listener: Listener = () => undefined,
  ) {}

  /** Runs inputs that came from elsewhere. */
  async consider(pages: Pages, budget = new Budget()): Promise<void> {
    for await (const page of pages) {
      for (const batch of this.corpus ? inChunks(page, MAX_BATCH) : [page])
        await this.start(batch, budget, this.limits.most);
      if (this.sides.hasGivenUp) break;
    }
    await this.finishAllBut(0);
  }

  /** Makes up inputs until the budget is spent, or nearly all that can be made have been tried. */
  async advance(this: Session, budget: Budget): Promise<void> {
    await this.begin(budget);
    for (let [thin, made] = [0, 0]; thin < MAX_THIN_BATCHES && !budget.isSpent;) {
      // Early batches are small, since each teaches much.
      const wanted = Math.min(MAX_BATCH, budget.runsLeft, FIRST_BATCH + (made >> 2));
      const batch = this.newInputs(wanted);
      budget.spend(batch.length);
      made += batch.length;
      thin = batch.length < THIN * wanted ? thin + 1 : 0;
      await (batch.length === 0
        ? this.finishAllBut(0)
        : this.start(batch, budget, this.limits.forBatch(++this.batches)));
    }
    await this.finishAllBut(0);
  }

  /** Up to so many inputs that have not been tried. */
  newInputs(this: Session, count: number, make = () => this.corpus.anInput()): GeneratedInput[] {
    const inputs: GeneratedInput[] = [];
    for (let tries = 0; tries < 2 * count && inputs.length < count; tries++) {
      const made = make();
      if (made && this.tried.size < this.tried.add(made.input).size) inputs.push(made);
    }
    return inputs;
  }

  /** Runs the inputs that a search starts from, unless that has been done. */
  async begin(this: Session, budget: Budget): Promise<void> {
    if (this.hasSeeds) return;
    this.hasSeeds = true;
    const { corpus } = this;
    const opened = await corpus.space.open?.(async (inputs) => {
      const options = { purpose: "learn", maxSteps: this.limits.most.maxSteps } as const;
      const trials = await this.nextSides().observe(
        budget.isLate ? inputs.slice(0, MAX_WHEN_LATE) : inputs,
        options,
      );
      for (const { input } of trials) this.tried.add(input);
      await this.listener(trials);
      return trials.flatMap((trial) => corpus.welcome(trial) ?? []);
    });
    for (const { steps } of opened?.working ?? []) this.limits.allow(steps);
    if (opened) corpus.startFrom(opened);
    const [seeds, { budgetOfSeeds }] = [withoutRepeats(corpus.space.seeds, this.tried), corpus.space];
    await this.consider(budgetOfSeeds?.hasDeadline ? pagesInTime(seeds, budgetOfSeeds) : [seeds]);
  }

  private async start(batch: readonly GeneratedInput[], budget: Budget, { maxSteps }: Limits): Promise<void> {
    const { corpus } = this;
    const sides = this.nextSides(budget);
    const purpose = sides.each.before === sides.each.after ? "explore" : "compare";
    this.runs += batch.length;
    this.enqueue(sides.glance(batch, corpus && { purpose, maxSteps }), (trials) => {
      this.sides.freshness.join(sides.freshness);
      const promising = corpus ? trials.filter((trial) => corpus.isPromising(trial)) : [];
      if (corpus && promising.length > 0) this.learnFrom(promising, corpus, budget);
      return this.listener(trials);
    });
    // The request is sent, and answers are read, only when the event loop turns.
    await nextTurn();
    // Batches that may have to run in full would go on long past a deadline.
    const most = budget.hasDeadline && !this.sides.freshness.isUndisturbed ? 2 : MAX_UNDER_WAY;
    await this.finishAllBut(Math.min(most, 1 + Math.floor(this.runs / (2 * MAX_BATCH))));
  }

  private learnFrom(leads: readonly Trial[], corpus: Corpus, budget: Budget): void {
    const { needsNoClues } = corpus.space;
    const options = { purpose: "learn", maxSteps: this.limits.most.maxSteps } as const;
    this.enqueue(
      needsNoClues ? Promise.resolve([...leads]) : this.nextSides(budget).observe(leads, options),
      (trials) => {
        const lessons = trials.map((trial, index) => corpus.learn(trial, leads[index] as Trial));
        for (const { before, after } of leads.filter((_, index) => lessons[index] === "news")) {
          budget.noteNews();
          this.limits.allow(Math.max(before.steps, after.steps));
        }
        if (lessons.includes("false lead") && this.sides.freshness.noteState()) corpus.forgetFalseLeads();
        return needsNoClues ? undefined : this.listener(trials);
      },
    );
  }

  private nextSides(budget?: Budget): Sides {
    const turn = this.turns++ % (1 + Math.floor(this.runs / RUNS_FOR_A_HELPER));
    return this.sides.forked(turn, this.corpus && this.limits.most.limitMs, budget);
  }

  private enqueue(running: Promise<Trial[]>, take: (trials: Trial[]) => Promise<void> | void): void {
    const job = running.then((trials) => () => take(trials));
    // Its failure is met when its turn comes, unless an earlier one has ended the search.
    job.catch(() => undefined);
    this.underWay.push(job);
  }

  private async finishAllBut(count: number): Promise<void> {
    while (this.underWay.length > count) await (await this.underWay.shift())?.();
  }
}

/** The pages grow, so that slow inputs do not run far past the deadline. */
function* pagesInTime(inputs: readonly GeneratedInput[], budget: Budget): Generator<GeneratedInput[]> {
  for (let from = 0; from < inputs.length && (from === 0 || !budget.isLate);) {
    const page = inputs.slice(from, from + Math.min(MAX_BATCH, FIRST_BATCH + from));
    from += page.length;
    yield page;
  }
}
