import { constantsIn } from "../../core/code/constants";
import type { Mutant } from "../../core/code/mutants";
import { UserError } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import type { Runner } from "../../run/runner";
import type { Suite } from "../../suites/suite";
import {
  derivedGenerator,
  generate,
  ownGenerator,
  type Drawn,
  type InputSource,
  type SearchOptions,
} from "../search/inputs";
import { shrink } from "../search/shrink";
import type { Baseline } from "./baseline";
import { mutated } from "./kill";
import { allowanceFor, callWitnesses, distinct, firstToObject, Panel, type Witness } from "./witnesses";

/** An input that tells a mutant from the original. */
export interface Hole {
  readonly suite: Suite;
  readonly input: JsonInput;
}

/** How a cases file's distinct generated inputs fared on the unchanged code. */
export interface Search {
  readonly id: string;
  readonly inputs: number;
  readonly threw: number;
  /** These gave no output, or took too long, so they could never be kept. */
  readonly unusable: number;
}

/** Generated inputs may do this many times the work that the examples are allowed. */
const LEEWAY = 10;

/** Searches one cases file's generated inputs for those that expose mutants. */
export class Hunter {
  private readonly known = new Map<JsonInput, Witness | undefined>();
  private readonly derived?: InputSource;
  private generated?: Panel;

  constructor(
    private readonly own: Panel,
    private readonly baseline: Baseline,
  ) {
    const loaded = baseline.code.filter(({ regions: [whole] }) => whole && own.reaching(whole.id).length > 0);
    if (!own.suite.plan.hasGenerator) this.derived = derivedGenerator(own.suite.plan, constantsIn(loaded));
  }

  async prepare(runner: Runner, options: SearchOptions): Promise<Search> {
    const { suite } = this.own;
    const pages: Drawn[][] = [];
    try {
      for await (const page of generate(this.sourceOn(runner), options)) pages.push(page);
    } catch (error) {
      throw error instanceof UserError ? new UserError(`${suite.file.id}: ${error.message}`) : error;
    }
    const inputs = distinct(pages.flat());
    const witnesses = await this.witnessesFor(inputs, runner);
    this.generated = new Panel(suite, witnesses);
    const threw = witnesses.filter(({ ending }) => ending !== "returned").length;
    return { id: suite.file.id, inputs: inputs.length, threw, unusable: inputs.length - witnesses.length };
  }

  async holeFor(mutant: Mutant, runner: Runner, isRetry = false): Promise<Hole | undefined> {
    const { suite } = this.own;
    const reaching = this.generated?.reaching(mutant.region) ?? [];
    if (reaching.length === 0) return undefined;
    const changed = mutated(this.baseline, mutant);
    const exposing = async (witnesses: readonly Witness[]): Promise<Drawn | undefined> => {
      runner.substitutes = changed;
      return (
        await firstToObject(
          runner,
          suite,
          witnesses.filter(({ reached }) => reached.includes(mutant.region)),
        )
      )?.drawn;
    };
    const found = await exposing(reaching);
    if (found === undefined) return undefined;
    const smallest = await shrink(found, this.sourceOn(runner), async (candidates) =>
      exposing(await this.witnessesFor(candidates, runner)),
    );

    // Keeping an input whose output varies would make the suite flaky.
    runner.substitutes = this.baseline.traced;
    const isUnstable = await firstToObject(
      runner,
      suite,
      await this.witnessesFor([smallest, smallest], runner),
    );
    if (!isUnstable) return { suite, input: smallest.input };
    // Or else some mutant has spoiled the process.
    runner.stop();
    return isRetry ? undefined : this.holeFor(mutant, runner, true);
  }

  private sourceOn(runner: Runner): InputSource {
    return this.derived ?? ownGenerator(runner, this.own.suite.file.path);
  }

  private async witnessesFor(inputs: readonly Drawn[], runner: Runner): Promise<Witness[]> {
    const unknown = inputs.filter(({ input }) => !this.known.has(input));
    const { limitMs, maxSteps } = allowanceFor(this.own.witnesses, runner);
    runner.substitutes = this.baseline.traced;
    const called = await callWitnesses(runner, this.own.suite, unknown, {
      limitMs,
      maxSteps: LEEWAY * maxSteps,
    });
    for (const { input } of unknown) this.known.set(input, undefined);
    for (const witness of called) this.known.set(witness.drawn.input, witness);
    return inputs.flatMap((drawn) => {
      const witness = this.known.get(drawn.input);
      return witness ? { ...witness, drawn } : [];
    });
  }
}
