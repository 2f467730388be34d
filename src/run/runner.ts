import type { Crash, Outcome } from "../core/outcome";
import type { PlannedCase } from "../core/plan";
import type { Opened } from "./loaded-cases";
import { RunnerProcess, type Answer, type Method, type Tree } from "./runner-process";
import type { RunnerService } from "./runner-service";

/** Runs a tree's cases files in a child process, which it replaces whenever user code kills it. */
export class Runner {
  private process?: RunnerProcess;
  private readonly openFiles = new Set<string>();

  constructor(
    readonly tree: Tree,
    readonly timeoutMs: number,
  ) {}

  /** Starts the process ahead of need, so that it boots while the caller does other work. */
  start(): RunnerProcess {
    if (this.process === undefined || this.process.death !== undefined) {
      this.process = new RunnerProcess(this.tree);
      this.openFiles.clear();
    }
    return this.process;
  }

  async open(file: string): Promise<Opened> {
    const process = this.start();
    await process.call("prepare", [file]);
    const opened = await process.call("open", [file], this.timeoutMs);
    if (opened.kind === "opened") this.openFiles.add(file);
    return opened;
  }

  runCase(file: string, planned: PlannedCase): Promise<Outcome> {
    return this.ask("runCase", [file, planned, this.timeoutMs]);
  }

  stop(): void {
    this.process?.stop();
  }

  /** Calls a method whose first parameter is a cases file, opening that file first if need be. */
  async ask<Name extends Method>(
    method: Name,
    parameters: Parameters<RunnerService[Name]> & [string, ...unknown[]],
    timeoutMs = this.timeoutMs,
  ): Promise<Answer<Name> | Crash> {
    const process = this.start();
    const opened = this.openFiles.has(parameters[0]) ? undefined : await this.open(parameters[0]);
    return opened?.kind === "crashed" ? opened : process.call(method, parameters, timeoutMs);
  }
}
