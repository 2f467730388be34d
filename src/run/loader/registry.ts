import Module, { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { lazy } from "../../core/lazy";
import { commonJsHelpers } from "./commonjs-helpers";
import { isAsset } from "./compile/assets";
import type { Compiled } from "./compile/compiled";
import { EsModules } from "./es-modules";
import { isInstalled } from "./files";
import { bundlerEnvironment, importMetaOf } from "./import-meta";
import { importStar, type Namespace } from "./interop";
import { Linker } from "./links";
import { LoadError } from "./load-error";
import { mockOf } from "./mocks";
import { ModuleObject, resolveWithHooks } from "./module-object";
import type { Condition, Resolved } from "./resolve";
import type { Sources } from "./sources";

const nodeRequire = createRequire(__filename);

export interface RegistryEvents {
  /** A file has been imported, or sought in vain. */
  onImport(file: string, importer?: string): void;
  /** Node has loaded one of its own modules, or an addon. */
  onNative(name: string, exports: unknown): void;
  /** An installed CommonJS file has run. */
  onPackage(file: string, exports: unknown): void;
  /** Gives the exports of a module that the cases file replaces. */
  onMock(specifier: string): unknown;
  /** A module could not be compiled or linked. The code may catch that, and must not hide it. */
  onFault(error: LoadError): void;
}

/** The modules that have been loaded, and the `require` and `import` that add to them. */
export class Registry {
  /** Whether scripts are run as a browser runs them. */
  isInBrowser = false;
  /** The file that is to take itself for the one that Node was started on. */
  programFile?: string;
  private readonly cache: Partial<Record<string, ModuleObject>> = Object.create(null) as Record<
    string,
    ModuleObject
  >;
  private readonly linker: Linker;
  private readonly esModules: EsModules;
  private readonly main: ModuleObject;
  private env = lazy(bundlerEnvironment);

  constructor(
    private readonly sources: Sources,
    entry: string,
    private readonly events: RegistryEvents,
  ) {
    this.linker = new Linker(sources);
    this.main = new ModuleObject(entry, null);
    this.esModules = new EsModules(sources, this.linker, {
      requireCommonJs: (resolved, importer) =>
        this.requireCommonJs(resolved, this.cache[importer] ?? this.main),
      bodyOf: (resolved, compiled, helpers) =>
        this.bodyOf(resolved, compiled, new ModuleObject(resolved.file, this.main), helpers),
      onLoad: ({ file }) => events.onImport(file),
    });
  }

  forget(isStale: (file: string) => boolean): void {
    for (const file in this.cache) if (isStale(file)) Reflect.deleteProperty(this.cache, file);
    this.esModules.forget(isStale);
    this.main.children.length = 0;
    this.env = lazy(bundlerEnvironment);
  }

  allExports(): unknown[] {
    return [...Object.values(this.cache).map((module) => module?.exports), ...this.esModules.namespaces()];
  }

  /** Loads any module, and waits only if something in it awaits at its top. */
  load(resolved: Resolved): { exports: unknown } | Promise<{ exports: unknown }> {
    this.events.onImport(resolved.file);
    const waiting = this.linker.asyncImportsOf(resolved);
    if (waiting.length === 0) return { exports: this.require(resolved, this.main) };
    return this.evaluateAll(waiting).then(() => ({ exports: this.require(resolved, this.main) }));
  }

  requireFromMain(specifier: string): unknown {
    return this.requireFor(this.main)(specifier);
  }

  /** A `require` cannot wait, so the modules that need to are run before it. */
  private async evaluateAll(modules: readonly Resolved[]): Promise<void> {
    for (const each of modules) await this.esModules.importAsync(each);
  }

  private require(resolved: Resolved, parent: ModuleObject): unknown {
    if (!this.esModules.isEsModule(resolved)) return this.requireCommonJs(resolved, parent);
    const { finished } = this.esModules.import(resolved, resolved);
    if (finished === undefined) return this.esModules.asRequired(resolved);
    finished.catch(() => undefined);
    const advice =
      "it awaits at its top, or imports a module that does, so Node cannot require it. Use import.";
    throw new LoadError(resolved.file, advice, "ERR_REQUIRE_ASYNC_MODULE");
  }

  private requireCommonJs(resolved: Resolved, parent: ModuleObject): unknown {
    const { file } = resolved;
    if (resolved.isNative) return this.requireNative(file);
    const known = this.cache[file];
    if (known !== undefined) return known.exports;
    this.events.onImport(file, parent.filename);
    const compiled = this.sources.get(resolved);
    const module = new ModuleObject(file, file === this.programFile ? null : parent);
    const body = this.bodyOf(resolved, compiled, module, this.helpersFor(resolved, compiled, module));
    this.cache[file] = module;
    try {
      body.call(compiled.isScript && this.isInBrowser ? globalThis : module.exports);
    } catch (error) {
      Reflect.deleteProperty(this.cache, file);
      throw error;
    }
    module.loaded = true;
    if (isInstalled(file)) this.events.onPackage(file, module.exports);
    return module.exports;
  }

  private requireNative(name: string): unknown {
    const mock = mockOf({ file: name });
    if (mock !== undefined) return this.events.onMock(mock);
    const exports: unknown = nodeRequire(name);
    this.events.onNative(name, exports);
    if (exports !== Module) return exports;
    // Node's own `createRequire` would keep modules from one input to the next.
    const ours = (from: string | URL): unknown => {
      const file = String(from).startsWith("file:") ? fileURLToPath(from) : String(from);
      return this.requireFor(new ModuleObject(file.endsWith(path.sep) ? `${file}index.js` : file, this.main));
    };
    return new Proxy(Module, {
      get: (target, key): unknown => (key === "createRequire" ? ours : Reflect.get(target, key)),
    });
  }

  private helpersFor(resolved: Resolved, compiled: Compiled, module: ModuleObject): object {
    if (compiled.requests.length === 0 && compiled.exports === undefined && !compiled.isScript) return {};
    const { targets, origins } = this.linker.linksOf(resolved);
    return commonJsHelpers({
      exports: module.exports as Namespace,
      isInBrowser: this.isInBrowser,
      isType: (name) => compiled.exports !== undefined && !origins.has(name),
      request: (index) => {
        const target = targets[index];
        if (target === undefined) return {};
        // An asset has a default export and named ones, which its `require` would not show.
        return isAsset(target)
          ? { ...this.esModules.import(target, resolved).namespace, __esModule: true }
          : this.require(target, module);
      },
    });
  }

  private bodyOf(
    resolved: Resolved,
    compiled: Compiled,
    module: ModuleObject,
    helpers: object,
  ): (this: unknown) => unknown {
    const { file } = resolved;
    const meta = lazy(() =>
      importMetaOf(resolved, this.env(), (specifier) => this.resolve(specifier, module, "import")),
    );
    const __assay = Object.assign(helpers, {
      import: (specifier: unknown) => this.importDynamically(String(specifier), resolved, module),
      meta,
    });
    module.require = this.requireFor(module);
    return compiled.bind({
      exports: module.exports,
      require: module.require,
      module,
      __filename: file,
      __dirname: module.path,
      __assay,
    });
  }

  private requireFor(module: ModuleObject): (specifier: string) => unknown {
    const require = (specifier: string): unknown =>
      this.reporting(() => this.require(this.resolve(specifier, module, "require"), module));
    const resolve = (specifier: string, { paths = [module.path] }: { paths?: string[] } = {}): string => {
      const from = paths.map(
        (folder) => new ModuleObject(path.resolve(folder, path.basename(module.filename)), null),
      );
      return this.resolve(
        specifier,
        from.find((each) => this.canResolve(specifier, each)) ?? from[0] ?? module,
        "require",
      ).file;
    };
    return Object.assign(require, {
      resolve: Object.assign(resolve, { paths: () => module.paths }),
      cache: this.cache,
      main: module.filename === this.programFile ? module : (this.cache[this.programFile ?? ""] ?? this.main),
      extensions: nodeRequire.extensions,
    });
  }

  private async importDynamically(
    specifier: string,
    importer: Resolved,
    module: ModuleObject,
  ): Promise<unknown> {
    // The importer's own code runs to its end first.
    await Promise.resolve();
    const { format, dynamicCondition } = this.sources.get(importer);
    const target = this.resolve(specifier, module, dynamicCondition);
    await this.evaluateAll(this.reporting(() => this.linker.asyncImportsOf(target)));
    if (format === "commonjs" && dynamicCondition === "require")
      return importStar(this.reporting(() => this.require(target, module)));
    return this.reporting(() => this.esModules.import(target, importer).namespace);
  }

  private resolve(specifier: string, module: ModuleObject, condition: Condition): Resolved {
    try {
      return this.sources.resolve(specifier, module.filename, condition);
    } catch (error) {
      // The import may be optional, and its file may yet appear.
      if (specifier.startsWith(".")) this.events.onImport(path.resolve(module.path, specifier));
      const hooked = resolveWithHooks(specifier, module);
      if (hooked === undefined) throw error;
      return this.sources.resolve(hooked, module.filename, condition);
    }
  }

  private canResolve(specifier: string, module: ModuleObject): boolean {
    try {
      return Boolean(this.resolve(specifier, module, "require"));
    } catch {
      return false;
    }
  }

  /** Code may probe for a module that is not there. Any other failure to load is a fault. */
  private reporting<Result>(load: () => Result): Result {
    try {
      return load();
    } catch (error) {
      if (error instanceof LoadError && error.code === undefined) this.events.onFault(error);
      throw error;
    }
  }
}
