import { CasesService } from "../cases/cases-service";
import { LoadedCases, type Opened } from "../cases/loaded-cases";
import { FreshLoader } from "../loader/loader";
import { Sources } from "../loader/sources";
import type { CasesSource, Question } from "../runner";
import { AddedGlobals } from "../sandbox/added-globals";
import { Sandbox } from "../sandbox/sandbox";
import { Tracer } from "../sandbox/tracer";
import type { Tree } from "../versions/tree";

/** What a runner's process can be asked to do. Arguments and answers are plain data. */
export class RunnerService {
  private readonly sandbox = new Sandbox(globalThis, false);
  private readonly files = new Map<string, CasesService>();
  private readonly sources: Sources;
  private readonly host;

  constructor(onInput: () => void, tree: Tree) {
    this.sources = new Sources(tree);
    this.host = { tree, onInput, tracer: new Tracer(), globals: new AddedGlobals() };
  }

  /** Runs none of the user's code, so it needs no time limit. */
  async prepare(...files: CasesSource[]): Promise<void> {
    for (const { path, borrowed } of files) if (borrowed !== undefined) this.sources.borrow(path, borrowed);
    await Promise.allSettled(files.map(({ path }) => this.sources.prepare(path)));
  }

  refresh(): void {
    this.sources.refresh();
  }

  async changeOverlay(changes: readonly (readonly [file: string, source?: string])[]): Promise<void> {
    await Promise.all(changes.map(([file, source]) => this.sources.substitute(file, source)));
  }

  /** A mutant must not decide which inputs it is given, so files are opened without the overlay. */
  open(file: string): Opened {
    const cases = new LoadedCases(file, new FreshLoader(this.sources, this.host.globals), this.sandbox);
    const service = this.sources.withoutOverlay(() => new CasesService(cases, this.host));
    this.files.set(file, service);
    return service.plan();
  }

  ask(file: string, question: Question, parameters: readonly unknown[]): unknown {
    const service = this.files.get(file) as CasesService;
    const answer = (): unknown => Reflect.apply(Reflect.get(service, question), service, parameters);
    return question === "draw" ? this.sources.withoutOverlay(answer) : answer();
  }
}
