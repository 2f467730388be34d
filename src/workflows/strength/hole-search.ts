import type { Mutant } from "../../core/code/mutants";
import { UserError } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import type { Runner } from "../../run/runner";
import { firstDifference, limitsLike } from "../../search/first-difference";
import {
  asExample,
  derivedGenerator,
  generate,
  withoutRepeats,
  type GeneratedInput,
  type SearchOptions,
} from "../../search/inputs";
import { compiling } from "../../search/mutated-versions";
import { observeAll, restart, type ObservedInput, type Side } from "../../search/observe";
import { reachOf, type Reach } from "../../search/reach";
import { shrink } from "../../search/shrink";
import { searchedInputs } from "../../search/start-search";
import type { InputSource, SearchableSuite } from "../../suites/suite";
import type { Baseline, TracedSuite } from "./baseline";

/** An input that tells a mutant from the original. */
export interface Hole {
  readonly suite: SearchableSuite;
  readonly input: JsonInput;
}

/** How a suite's distinct generated inputs fared on the unchanged code. */
export interface GeneratedCounts {
  readonly id: string;
  readonly inputs: number;
  readonly threw: number;
  /** These gave no output, or took too long, so they could never be kept. */
  readonly unusable: number;
}

/** Inputs for one cases file, to be searched in place of those that any cases file would give. */
export interface GivenInputs {
  readonly file: string;
  readonly source: InputSource;
  readonly examples: readonly JsonInput[];
}

/** Generated inputs may do this many times the work that the examples are allowed. */
const LEEWAY = 10;

/** Searches one suite's generated inputs for those that expose mutants. */
export class HoleSearch {
  private readonly known = new Map<JsonInput, ObservedInput | undefined>();
  private derived?: InputSource;
  private reach: Reach = new Map();

  constructor(
    private readonly own: TracedSuite,
    private readonly baseline: Baseline,
    private readonly given?: GivenInputs,
  ) {}

  async prepare(runner: Runner, options: SearchOptions): Promise<GeneratedCounts> {
    const { id } = this.own.suite.file;
    const pages: GeneratedInput[][] = [];
    try {
      for await (const page of generate(this.sourceOn(runner), options)) pages.push(page);
      const side = { suite: this.own.suite.using(runner), version: this.baseline.traced };
      pages.push(
        this.given?.examples.map(asExample) ?? (await searchedInputs(side, this.baseline.code, options)),
      );
    } catch (error) {
      throw error instanceof UserError ? new UserError(`${id}: ${error.message}`) : error;
    }
    const inputs = withoutRepeats(pages.flat());
    const usable = await this.usableAmong(inputs, runner);
    this.reach = reachOf(usable);
    const threw = usable.filter(({ status }) => status !== "succeeded").length;
    return { id, inputs: inputs.length, threw, unusable: inputs.length - usable.length };
  }

  async holeFor(mutant: Mutant, runner: Runner, isRetry = false): Promise<Hole | undefined> {
    const reaching = this.reach.get(mutant.region);
    if (reaching === undefined) return undefined;
    const original = this.originalOn(runner);
    const changed = { ...original, version: compiling(this.baseline.traced)(mutant) };
    const found = await firstDifference(changed, reaching);
    if (found === undefined) return undefined;
    const smallest = await shrink(found, this.sourceOn(runner), async (candidates) => {
      const usable = await this.usableAmong(candidates, runner);
      return firstDifference(
        changed,
        usable.filter(({ reached }) => reached.includes(mutant.region)),
      );
    });

    // Keeping an input whose output varies would make the suite flaky.
    if (!(await firstDifference(original, [smallest, smallest])))
      return { suite: this.own.suite, input: smallest.input };
    // Or else some mutant has spoiled the process.
    restart(original);
    return isRetry ? undefined : this.holeFor(mutant, runner, true);
  }

  private originalOn(runner: Runner): Side {
    return { suite: this.own.suite.using(runner), version: this.baseline.traced };
  }

  private sourceOn(runner: Runner): InputSource {
    const { suite, reach } = this.own;
    const loaded = this.baseline.code.filter(({ regions: [whole] }) => whole && reach.has(whole.id));
    return (
      this.given?.source ??
      suite.using(runner).generator ??
      (this.derived ??= derivedGenerator(suite, loaded))
    );
  }

  /** Runs inputs on the unchanged code. Those that give no output, or take too much work, are left out. */
  private async usableAmong(inputs: readonly GeneratedInput[], runner: Runner): Promise<ObservedInput[]> {
    const side = this.originalOn(runner);
    const unknown = inputs.filter(({ input }) => !this.known.has(input));
    const observed = await observeAll(side, unknown, limitsLike(this.own.observed, side, LEEWAY));
    for (const [index, { input }] of unknown.entries())
      this.known.set(input, observed[index]?.crash ? undefined : observed[index]);
    return inputs.flatMap(({ input, origin }) => {
      const known = this.known.get(input);
      return known ? { ...known, origin } : [];
    });
  }
}
