import type { Arbitrary } from "fast-check";
import { draw, fastCheck, type Origin } from "../core/draw";
import { messageOf, UserError } from "../core/errors";
import type { JsonInput } from "../core/json-input";
import { crash, type Outcome } from "../core/outcome";
import type { PlannedCase } from "../core/plan";
import { AddedGlobals } from "./added-globals";
import { LoadedCases, type Opened } from "./loaded-cases";
import { FreshLoader } from "./loader";
import { observationOf, type Observation, type ObserveOptions } from "./observation";
import { Sandbox } from "./sandbox";
import { Sources } from "./sources";
import { Tracer } from "./tracer";
import { asIfInPlace, type Tree } from "./trees/tree";

interface OpenFile {
  readonly cases: LoadedCases;
  readonly loader: FreshLoader;
  generator?: Arbitrary<unknown>;
}

/** What a runner's process can be asked to do. Arguments and answers are plain data. */
export class RunnerService {
  private readonly sandbox = new Sandbox(globalThis, false);
  private readonly globals = new AddedGlobals();
  private readonly tracer = new Tracer();
  private readonly sources: Sources;
  private readonly files = new Map<string, OpenFile>();

  constructor(
    private readonly heartbeat: () => void,
    private readonly tree: Tree,
  ) {
    this.sources = new Sources(tree);
  }

  /** Runs none of the user's code, so it needs no time limit. */
  async prepare(...files: string[]): Promise<void> {
    await Promise.allSettled(files.map((file) => this.sources.prepare(file)));
  }

  refresh(): void {
    this.sources.refresh();
  }

  async substitute(changes: readonly (readonly [file: string, source: string | undefined])[]): Promise<void> {
    await Promise.all(changes.map(([file, source]) => this.sources.substitute(file, source)));
  }

  open(file: string): Opened {
    const loader = new FreshLoader(this.sources, this.globals);
    const cases = new LoadedCases(file, loader, this.sandbox, this.heartbeat);
    this.files.set(file, { cases, loader });
    return cases.open();
  }

  /** What the file would ask for if it were opened now. */
  replan(file: string): Opened {
    return new LoadedCases(file, new FreshLoader(this.sources), this.sandbox).open();
  }

  async runCase(file: string, planned: PlannedCase, timeoutMs: number): Promise<Outcome> {
    return asIfInPlace(this.tree, await this.opened(file).cases.runCase(planned, timeoutMs));
  }

  /** Stops after an input that times out, which may have been cut off anywhere. */
  async observe(file: string, inputs: readonly JsonInput[], options: ObserveOptions): Promise<Observation[]> {
    const observations: Observation[] = [];
    const { limitMs, maxSteps = Infinity, expected } = options;
    for (const [index, input] of inputs.entries()) {
      if (options.withoutGlobals) this.globals.remove();
      const started = performance.now();
      const { result, reached, steps } = await this.tracer.trace(maxSteps, () =>
        this.opened(file).cases.runInput(input, limitMs),
      );
      const outcome = steps > maxSteps ? crash("it took too many steps") : asIfInPlace(this.tree, result);
      // A comparison with what is expected has no use for the regions.
      const observation = observationOf(outcome, options, {
        reached: expected ? [] : reached,
        steps,
        ms: performance.now() - started,
      });
      observations.push(observation);
      if (observation.ending === "timed out" || (expected && observation.digest !== expected[index])) break;
    }
    return observations;
  }

  draw(file: string, origin: Origin, count: number): JsonInput[] {
    const opened = this.opened(file);
    try {
      opened.generator ??= opened.cases.definition.inputs?.(fastCheck());
      if (typeof opened.generator?.generate !== "function")
        throw new UserError("it must return an arbitrary");
      return draw(opened.generator, origin, count);
    } catch (error) {
      throw new UserError(`its inputs generator failed: ${messageOf(error)}`);
    }
  }

  /** The files that a cases file has imported so far. */
  importsOf(file: string): string[] {
    return [...this.opened(file).loader.imported];
  }

  private opened(file: string): OpenFile {
    const opened = this.files.get(file);
    if (opened === undefined) throw new Error(`${file} has not been opened`);
    return opened;
  }
}
