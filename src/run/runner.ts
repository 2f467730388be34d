import type { JsonInput } from "../core/json-input";
import type { Crash, Outcome } from "../core/outcome";
import type { PlannedCase } from "../core/plan";
import { processFor } from "./head-start";
import type { Opened } from "./loaded-cases";
import { observationOf, type Observation, type ObserveOptions } from "./observation";
import type { Answer, Method, RunnerProcess } from "./runner-process";
import type { RunnerService } from "./runner-service";
import type { Tree } from "./trees/tree";

/** Source text to run in place of what is on disk, by file. */
export type Substitutes = ReadonlyMap<string, string>;

/** Runs a tree's cases files in a child process, which it replaces whenever user code kills it. */
export class Runner {
  substitutes: Substitutes = new Map();
  private isClosed = false;
  private warmth?: Promise<unknown>;
  private process?: RunnerProcess;
  private hasDied = false;
  private sent: Substitutes = new Map();
  private readonly openFiles = new Set<string>();

  constructor(
    readonly tree: Tree,
    readonly timeoutMs: number,
  ) {}

  /** Starts the process ahead of need, so that it boots while the caller does other work. */
  start(): RunnerProcess {
    if (this.isClosed) throw new Error("The run was called off");
    if (this.process === undefined || this.process.death !== undefined) {
      this.process = processFor(this.tree);
      this.sent = new Map();
      this.openFiles.clear();
    }
    return this.process;
  }

  async open(file: string): Promise<Opened> {
    const process = await this.upToDate();
    await process.call("prepare", [file]);
    const opened = await process.call("open", [file], this.timeoutMs);
    if (opened.kind === "opened") this.openFiles.add(file);
    return opened;
  }

  runCase(file: string, planned: PlannedCase): Promise<Outcome> {
    return this.ask("runCase", [file, planned, this.timeoutMs]);
  }

  runInput(file: string, input: JsonInput): Promise<Outcome> {
    return this.runCase(file, { name: "", labelled: false, inputs: [input] });
  }

  /** Observes the inputs in order: at least the first, and none after one that hangs or kills the process. */
  async observe(file: string, inputs: readonly JsonInput[], options: ObserveOptions): Promise<Observation[]> {
    // A time limit inside the process costs a thread for each input, so it waits for the first hang.
    const limitMs = this.hasDied || inputs.length === 1 ? options.limitMs : Infinity;
    const answer = await this.ask("observe", [file, inputs, { ...options, limitMs }], options.limitMs);
    if (Array.isArray(answer)) {
      // Code that was cut off may have left a library half loaded.
      if (answer.at(-1)?.ending === "timed out") this.stop();
      return answer;
    }
    this.hasDied = true;
    if (inputs.length === 1) return [observationOf(answer, options)];
    const observations: Observation[] = [];
    for (const [index, input] of inputs.entries()) {
      observations.push(
        ...(await this.observe(file, [input], { ...options, expected: options.expected?.slice(index) })),
      );
      if (this.process?.death !== undefined) break;
    }
    return observations;
  }

  async importsOf(file: string): Promise<string[] | undefined> {
    const imported = await this.ask("importsOf", [file]);
    return Array.isArray(imported) ? imported : undefined;
  }

  /** Starts the process and compiles these files ahead of need. None of the user's code runs. */
  warmUp(files: readonly string[]): void {
    this.warmth = this.start().call("prepare", [...files]);
  }

  /** Forgets what `warmUp` compiled from files that have changed since. */
  async refresh(): Promise<void> {
    if (this.warmth !== undefined) await this.warmth.then(() => this.process?.call("refresh", []));
  }

  /** Ends the process. The next call starts another. */
  stop(): void {
    this.process?.stop();
  }

  /** Ends the process for good. */
  close(): void {
    this.isClosed = true;
    this.stop();
  }

  /** Calls a method whose first parameter is a cases file, opening that file first if need be. */
  async ask<Name extends Method>(
    method: Name,
    parameters: Parameters<RunnerService[Name]> & [string, ...unknown[]],
    timeoutMs = this.timeoutMs,
  ): Promise<Answer<Name> | Crash> {
    const process = await this.upToDate();
    const opened = this.openFiles.has(parameters[0]) ? undefined : await this.open(parameters[0]);
    return opened?.kind === "crashed" ? opened : process.call(method, parameters, timeoutMs);
  }

  private async upToDate(): Promise<RunnerProcess> {
    await this.warmth;
    const process = this.start();
    const { sent, substitutes } = this;
    const changes = [...new Set([...sent.keys(), ...substitutes.keys()])]
      .filter((file) => sent.get(file) !== substitutes.get(file))
      .map((file) => [file, substitutes.get(file)] as const);
    this.sent = substitutes;
    if (changes.length > 0) await process.call("substitute", [changes]);
    return process;
  }
}
