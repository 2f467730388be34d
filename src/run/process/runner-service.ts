import { lazy } from "../../core/lazy";
import type { Settings } from "../../core/plan";
import type { Release } from "../../core/releases";
import { CasesService, withoutDefinition, type Host } from "../cases/cases-service";
import { LoadedCases, type Opened } from "../cases/loaded-cases";
import type { Observing } from "../cases/runs";
import { writtenSettings } from "../cases/written-settings";
import { FreshLoader } from "../loader/loader";
import { Sources } from "../loader/sources";
import type { CasesSource, Question } from "../runner";
import type { ProcessKind } from "../sandbox/process-kind";
import { Sandbox } from "../sandbox/sandbox";
import { NO_MUTANT } from "../sandbox/switch-probes";
import { Tracer } from "../sandbox/tracer";
import type { Tree } from "../versions/tree";

const mocked = lazy(() => require("../cases/open-mocked") as typeof import("../cases/open-mocked"));

/** What a runner's process can be asked to do. Arguments and answers are plain data. */
export class RunnerService {
  private readonly sandbox: Sandbox;
  private readonly files = new Map<string, CasesService>();
  private readonly sources: Sources;
  private readonly tracer: Tracer;
  private readonly host: Host;
  private readonly imports: string[] = [];
  /** The file whose application a search has left loaded, and the mutant that was on. */
  private standing?: { readonly service: CasesService; readonly mutant: number };

  constructor(onInput: () => void, tree: Tree, kind: ProcessKind) {
    this.sandbox = new Sandbox(globalThis, tree, kind);
    this.sources = new Sources(tree);
    this.tracer = new Tracer();
    this.host = { tree, search: { onInput, tracer: this.tracer, sources: this.sources } };
  }

  /** What goes with every answer. */
  news(): { isSpent: boolean; imports: string[] } {
    return { isSpent: this.sandbox.isSpent, imports: this.imports.splice(0) };
  }

  /** Runs none of the user's code, so it needs no time limit. */
  prepare(...files: CasesSource[]): void {
    for (const { path, borrowed } of files) {
      if (borrowed !== undefined) this.sources.borrow(path, borrowed);
      this.sources.prepare({ file: path, query: "", isNative: false });
    }
  }

  dryRun(): Promise<void> {
    return (require("./dry-run") as typeof import("./dry-run")).dryRun(this.sandbox);
  }

  refresh(): void {
    this.sandbox.secrets.refresh();
    this.sources.refresh();
  }

  async changeSubstitutes(changes: readonly (readonly [file: string, source?: string])[]): Promise<void> {
    await this.unload();
    this.sources.substitute(changes);
  }

  /** With the file's `settings` known, it is not loaded until something needs it. */
  async open(file: string, settings?: Settings, release?: Release): Promise<Opened | undefined> {
    const { sources, sandbox, host } = this;
    await this.unload();
    const loader = new FreshLoader(file, sources, {
      onImport: (imported) => this.imports.push(imported),
      onBuiltin: (exports) => sandbox.shared.watchModule(exports),
      writtenTextOf: sandbox.effects && ((each) => sandbox.effects?.writtenTextOf(each)),
    });
    const cases = new LoadedCases(file, loader, sandbox);
    // A mutant must not decide which inputs it is given, so files are opened without the substitutes.
    const opening = lazy(() =>
      sources.withoutSubstitutes(() => {
        const known = settings ?? { ...writtenSettings(file, sources.textOf(file)), release };
        return known.mocks ? mocked().openMocked(cases, known, sources.textOf(file)) : cases.open(known);
      }),
    );
    const opened = settings ? undefined : await opening();
    if (opened?.kind !== "crashed") this.files.set(file, new CasesService(cases, opening, host));
    return opened && withoutDefinition(opened);
  }

  async ask(
    file: string,
    question: Question,
    parameters: readonly unknown[],
    mutant = NO_MUTANT,
  ): Promise<unknown> {
    const service = this.files.get(file) as CasesService;
    const stays = (parameters.at(-1) as Partial<Observing> | undefined)?.settings?.staysLoaded === true;
    if (!stays || this.standing?.service !== service || this.standing.mutant !== mutant) await this.unload();
    if (stays) this.standing = { service, mutant };
    this.tracer.switches.on = mutant;
    const answer = (): unknown => Reflect.apply(Reflect.get(service, question), service, parameters);
    return question === "draw" ? this.sources.withoutSubstitutes(answer) : answer();
  }

  private async unload(): Promise<void> {
    await this.standing?.service.unload();
    this.standing = undefined;
  }
}
