import type { Outcome } from "../core/outcome";
import type { PlannedCase } from "../core/plan";
import { LoadedCases, type Opened } from "./loaded-cases";
import { FreshLoader } from "./loader";
import { Sandbox } from "./sandbox";
import { Sources } from "./sources";

/** What a runner's process can be asked to do. Arguments and answers are plain data. */
export class RunnerService {
  private readonly sandbox = new Sandbox(globalThis);
  private readonly sources: Sources;
  private readonly files = new Map<string, { cases: LoadedCases; loader: FreshLoader }>();

  constructor(
    private readonly heartbeat: () => void,
    lender?: string,
  ) {
    this.sources = new Sources(lender);
  }

  /** Runs none of the user's code, so it needs no time limit. */
  async prepare(file: string): Promise<void> {
    await Promise.allSettled([this.sources.prepare(file)]);
  }

  open(file: string): Opened {
    const loader = new FreshLoader(this.sources);
    const cases = new LoadedCases(file, loader, this.sandbox, this.heartbeat);
    this.files.set(file, { cases, loader });
    return cases.open();
  }

  runCase(file: string, planned: PlannedCase, timeoutMs: number): Promise<Outcome> {
    return this.opened(file).cases.runCase(planned, timeoutMs);
  }

  private opened(file: string): { cases: LoadedCases; loader: FreshLoader } {
    const opened = this.files.get(file);
    if (opened === undefined) throw new Error(`${file} has not been opened`);
    return opened;
  }
}
