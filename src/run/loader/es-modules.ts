// Links and runs ES modules in the order that the language lays down.
import { spyNameOf } from "../../core/print/reflection";
import type { Compiled } from "./compile/compiled";
import { isTypeScript } from "./files";
import {
  asRequired,
  copyMissing,
  defineGetter,
  emptyNamespace,
  fillNamespace,
  type Namespace,
} from "./interop";
import { missingExport, type Linker, type Links } from "./links";
import { mockOf } from "./mocks";
import type { Resolved } from "./resolve";
import type { Sources } from "./sources";

interface EsModule {
  readonly resolved: Resolved;
  readonly compiled: Compiled;
  readonly links: Links;
  readonly namespace: Namespace;
  readonly getters: Map<string, () => unknown>;
  required?: unknown;
  body?: Generator | AsyncGenerator;
  /** Set once it has begun. `finished` is there while it waits. */
  run?: { finished?: Promise<void>; failure?: { error: unknown } };
}

/** What ES modules need from the rest of the loader. */
export interface Neighbours {
  /** Runs a module that is not an ES module, and gives its exports. */
  requireCommonJs(resolved: Resolved, importer: string): unknown;
  /** The body of a module, with its variables bound. `helpers` are added to its `__assay`. */
  bodyOf(resolved: Resolved, compiled: Compiled, helpers: object): () => unknown;
  onLoad(resolved: Resolved): void;
}

export class EsModules {
  private readonly modules = new Map<string, EsModule>();
  /** How each CommonJS module looks to Node's ES modules, and to a bundler's. */
  private readonly views = new Map<string, { file: string; namespace: Namespace }>();

  constructor(
    private readonly sources: Sources,
    private readonly linker: Linker,
    private readonly neighbours: Neighbours,
  ) {}

  isEsModule(resolved: Resolved): boolean {
    return !resolved.isNative && this.sources.get(resolved).format !== "commonjs";
  }

  /** Runs any module as an `import` in `importer` would. If it must wait, its namespace is whole only once `finished`. */
  import(
    resolved: Resolved,
    importer: Resolved,
    names: readonly string[] = [],
  ): { namespace: Namespace; finished?: Promise<void> } {
    const namespace = this.namespaceOf(resolved, importer);
    if (this.isEsModule(resolved)) return { namespace, finished: this.evaluate(this.linked(resolved)) };
    const exports = this.neighbours.requireCommonJs(resolved, importer.file);
    // Node's own modules are patched for each input, so their names must stay live.
    fillNamespace(namespace, exports, this.isAsNode(resolved, importer) && !resolved.isNative, names);
    // A spy has every name, and cannot list them.
    if (mockOf(resolved) !== undefined && spyNameOf(exports) !== undefined)
      Object.setPrototypeOf(namespace, exports as object);
    return { namespace };
  }

  namespaces(): Namespace[] {
    return Array.from(this.modules.values(), ({ namespace }) => namespace);
  }

  /** Runs an ES module that awaits at its top, or imports one that does. */
  async importAsync(resolved: Resolved): Promise<void> {
    const module = this.linked(resolved);
    // An async generator is ready for its second step only after a turn.
    await Promise.resolve();
    await this.evaluate(module);
  }

  /** What `require` gives for an ES module that has run. */
  asRequired(resolved: Resolved): unknown {
    const module = this.linked(resolved);
    return (module.required ??= asRequired(module.namespace, module.compiled.format === "node"));
  }

  forget(isStale: (file: string) => boolean): void {
    for (const [key, { resolved }] of this.modules) if (isStale(resolved.file)) this.modules.delete(key);
    for (const [key, { file }] of this.views) if (isStale(file)) this.views.delete(key);
  }

  private isAsNode(target: Resolved, importer: Resolved): boolean {
    // Only a tool that unwraps defaults lets JavaScript import TypeScript.
    const needsTool = isTypeScript(target.file) && !isTypeScript(importer.file);
    return this.sources.get(importer).format !== "bundler" && !needsTool;
  }

  private namespaceOf(resolved: Resolved, importer: Resolved): Namespace {
    if (this.isEsModule(resolved)) return this.linked(resolved).namespace;
    const key = `${this.isAsNode(resolved, importer)} ${resolved.file}`;
    const view = this.views.get(key) ?? { file: resolved.file, namespace: emptyNamespace() };
    this.views.set(key, view);
    return view.namespace;
  }

  /** Declares a module and all that it imports. Their functions exist from now on, and none of their code has run. */
  private linked(resolved: Resolved): EsModule {
    const key = resolved.file + resolved.query;
    const known = this.modules.get(key);
    if (known !== undefined) return known;
    this.neighbours.onLoad(resolved);
    const [compiled, links] = [this.sources.get(resolved), this.linker.linksOf(resolved)];
    const module: EsModule = { resolved, compiled, links, namespace: emptyNamespace(), getters: new Map() };
    this.modules.set(key, module);
    try {
      this.declare(module);
    } catch (error) {
      this.modules.delete(key);
      throw error;
    }
    return module;
  }

  private declare(module: EsModule): void {
    const { resolved, compiled, links, namespace, getters } = module;
    const helpers = {
      namespaces: links.targets.map((target) =>
        target ? this.namespaceOf(target, resolved) : emptyNamespace(),
      ),
      declare(locals: [string, () => unknown][], namelessDefault?: object): void {
        for (const [name, getter] of locals) getters.set(name, getter);
        if (namelessDefault) Object.defineProperty(namelessDefault, "name", { value: "default" });
      },
    };
    module.body = this.neighbours.bodyOf(resolved, compiled, helpers)() as Generator;
    module.body.next();
    for (const name of [...links.origins.keys()].sort()) {
      const { module: holder, name: there } = links.origins.get(name) ?? { module: resolved, name };
      const source = this.namespaceOf(holder, resolved);
      const isOwn = source === namespace && there !== "*";
      defineGetter(
        namespace,
        name,
        (isOwn && getters.get(there)) || (() => (there === "*" ? source : source[there])),
      );
    }
  }

  /** Gives a promise only if the module, or one that it imports, awaits at its top. */
  private evaluate(module: EsModule): Promise<void> | undefined {
    if (module.run?.failure) throw module.run.failure.error;
    if (module.run) return module.run.finished;
    const run: EsModule["run"] = (module.run = {});
    try {
      const waits = module.links.targets.flatMap(
        (target, request) => (target && this.evaluateRequest(module, target, request)) ?? [],
      );
      const running =
        waits.length > 0 ? Promise.all(waits).then(() => this.runBody(module)) : this.runBody(module);
      run.finished = running?.then(() => (run.finished = undefined));
      return run.finished;
    } catch (error) {
      run.failure = { error };
      throw error;
    }
  }

  private evaluateRequest(
    { resolved, compiled }: EsModule,
    target: Resolved,
    request: number,
  ): Promise<void> | undefined {
    const { specifier = "", needed = [] } = compiled.requests[request] ?? {};
    const { namespace, finished } = this.import(target, resolved, [
      ...needed,
      ...(compiled.requests[request]?.maybeTypes ?? []),
    ]);
    const isChecked = compiled.format === "node" && !this.isEsModule(target);
    const missing = isChecked ? needed.find((name) => name !== "*" && !(name in namespace)) : undefined;
    if (missing !== undefined) throw missingExport(resolved.file, specifier, missing);
    return finished;
  }

  private runBody({ resolved, compiled, links, namespace, body }: EsModule): Promise<void> | undefined {
    // What `export *` takes from CommonJS is known only now.
    for (const target of compiled.stars.flatMap((request) => links.targets[request] ?? [])) {
      if (this.linker.isOpen(target)) copyMissing(namespace, this.namespaceOf(target, resolved));
    }
    const step = body?.next();
    return step instanceof Promise ? step.then(() => undefined) : undefined;
  }
}
