import type { Arbitrary } from "fast-check";
import type { Origin } from "../../core/draw";
import { messageOf, UserError } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import type { Observation, ObserveOptions } from "../../core/observation";
import { crash, type Leniency, type Outcome } from "../../core/outputs";
import type { AddedGlobals } from "../sandbox/added-globals";
import type { Tracer } from "../sandbox/tracer";
import { asIfInPlace, type Tree } from "../versions/tree";
import { LoadedCases, type Opened } from "./loaded-cases";

/** What the cases files in one process share. Only the command's own processes can trace. */
export interface Host {
  readonly tree: Tree;
  readonly tracer?: Tracer;
  readonly globals?: AddedGlobals;
  readonly onInput?: () => void;
}

/** What a runner can be asked about one cases file. Arguments and answers are plain data. */
export class CasesService {
  private readonly opened: Opened;
  private generator?: Arbitrary<unknown>;

  constructor(
    private readonly cases: LoadedCases,
    private readonly host: Host,
  ) {
    this.opened = cases.open();
  }

  plan(): Opened {
    return this.opened;
  }

  /** What the file would ask for if it were opened on the current version. */
  replan(): Opened {
    return new LoadedCases(this.cases.file, this.cases.loader, this.cases.sandbox).open();
  }

  async run(input: JsonInput, timeoutMs: number): Promise<Outcome> {
    this.host.onInput?.();
    return asIfInPlace(this.host.tree, await this.cases.runInput(input, timeoutMs));
  }

  /** Stops after an input that times out, which may have been cut off anywhere. */
  async observe(
    inputs: readonly JsonInput[],
    options: ObserveOptions,
    leniency: Leniency,
  ): Promise<Observation[]> {
    const { observationOf } = require("../../core/observation") as typeof import("../../core/observation");
    const { limitMs, maxSteps = Infinity, expected } = options;
    const observations: Observation[] = [];
    for (const [index, input] of inputs.entries()) {
      if (options.withoutGlobals) this.host.globals?.remove();
      const started = performance.now();
      this.host.tracer?.start(maxSteps);
      const outcome = await this.run(input, limitMs);
      const { reached = [], steps = 0 } = this.host.tracer?.finish() ?? {};
      const lenient = outcome.kind === "ran" ? { ...outcome, leniency } : outcome;
      const observation = observationOf(steps > maxSteps ? crash("it took too many steps") : lenient);
      const hasHung = observation.status === "timed out";
      const ms = performance.now() - started;
      observations.push({ ...observation, reached: expected || hasHung ? [] : reached, steps, ms });
      if (hasHung || (expected && observation.digest !== expected[index])) break;
    }
    return observations;
  }

  draw(origin: Origin, count: number): JsonInput[] {
    const { draw, fastCheck } = require("../../core/draw") as typeof import("../../core/draw");
    try {
      this.generator ??= this.cases.definition.inputs?.(fastCheck());
      if (typeof this.generator?.generate !== "function") throw new UserError("it must return an arbitrary");
      return draw(this.generator, origin, count);
    } catch (error) {
      throw new UserError(`its inputs generator failed: ${messageOf(error)}`);
    }
  }

  imports(): string[] {
    return [...this.cases.loader.imported];
  }
}
