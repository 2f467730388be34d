import { setImmediate } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type { Cases } from "../../core/cases";
import { messageOf, UserError } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import { describeThrown, outcomeOf, type Ending } from "../../core/function-output";
import { crash, timeOut, type Crash, type Outcome } from "../../core/outputs";
import { definitionIn, planOf, type Plan } from "../../core/plan";
import { DEFAULT_NOW, DEFAULT_SEED } from "../sandbox/conditions";
import { isLoadFailure } from "../loader/load-error";
import type { Loader } from "../loader/loader";
import type { Sandbox, Visit } from "../sandbox/sandbox";
import { userFrames } from "../loader/stack";
import { TIMED_OUT, withinTime } from "../sandbox/time-limit";

export type Opened = { readonly kind: "opened"; readonly plan: Plan } | Crash;

/** A cases file that runs its inputs in this process. Jest and the command share it. */
export class LoadedCases {
  private opened?: Cases<unknown>;

  constructor(
    readonly file: string,
    readonly loader: Loader,
    readonly sandbox: Sandbox,
  ) {}

  /** Loads the file to learn what it asks for. Call this first. */
  open(): Opened {
    const { recording, within, leave } = this.sandbox.enter(() => undefined);
    try {
      this.sandbox.conditions.reset(~DEFAULT_SEED, DEFAULT_NOW);
      this.opened = within(() => definitionIn(this.loader.loadFresh(this.file)));
      return recording.crash ?? { kind: "opened", plan: planOf(this.opened) };
    } catch (error) {
      return recording.crash ?? this.loadFailure(error);
    } finally {
      leave();
    }
  }

  get definition(): Cases<unknown> {
    if (this.opened === undefined) throw new Error(`${this.file} has not been opened`);
    return this.opened;
  }

  async runInput(input: JsonInput, timeoutMs: number): Promise<Outcome> {
    const visit = this.sandbox.enter((error) =>
      visit.recording.fail(crash(`nothing caught ${describeThrown(error)}`, userFrames(error, this.loader))),
    );
    try {
      const outcome = await this.runIn(visit, input, timeoutMs);
      visit.recording.end();
      // Node reports an unhandled rejection only at the end of the event loop's turn.
      await setImmediate();
      return visit.recording.crash ?? outcome;
    } catch (error) {
      return visit.recording.crash ?? this.loadFailure(error);
    } finally {
      visit.leave();
    }
  }

  private async runIn({ recording, within }: Visit, input: JsonInput, timeoutMs: number): Promise<Outcome> {
    const { now = DEFAULT_NOW } = this.definition;
    const seed = this.seedFor(input);
    // Loading draws from a stream of its own, so that a new import cannot shift a run's numbers.
    this.sandbox.conditions.reset(~seed, now);
    const definition = within(() => definitionIn(this.loader.loadFresh(this.file)));
    recording.takePrinted();
    this.sandbox.conditions.reset(seed, now);

    const run = (): Promise<Ending | Crash> =>
      Promise.race([this.endingOf(definition, input), recording.crashed]);
    const ending = await within(() => withinTime(timeoutMs, run));
    if (ending === TIMED_OUT) return timeOut(timeoutMs);
    if (ending.kind === "crashed") return ending;
    // Promises that `run` started and did not await get to finish what they can without waiting.
    await new Promise((resolve) => process.nextTick(resolve));
    return outcomeOf(recording.takePrinted(), ending, definition.scrub);
  }

  private async endingOf(definition: Cases<unknown>, input: JsonInput): Promise<Ending | Crash> {
    try {
      return { kind: "returned", value: await definition.run(JSON.parse(input)) };
    } catch (error) {
      if (isLoadFailure(error)) return this.loadFailure(error);
      return { kind: "threw", error, stack: userFrames(error, this.loader) };
    }
  }

  private seedFor(input: JsonInput): number {
    const { seed = DEFAULT_SEED } = this.definition;
    const chosen = typeof seed === "function" ? seed(JSON.parse(input)) : seed;
    if (Number.isInteger(chosen)) return chosen;
    throw new UserError(`seed gave ${chosen} for ${input}, and must give a whole number`);
  }

  private loadFailure(error: unknown): Crash {
    // Jest's compilers colour their messages.
    if (error instanceof UserError || isLoadFailure(error))
      return crash(stripVTControlCharacters(messageOf(error)));
    return crash(
      `it failed to load: ${stripVTControlCharacters(describeThrown(error))}`,
      userFrames(error, this.loader),
    );
  }
}
