// What a module's imports and exports lead to, worked out from the text before anything runs.
import type { Compiled, Request } from "./compile/compiled";
import { isAsset } from "./compile/assets";
import { LoadError } from "./load-error";
import type { Resolved } from "./resolve";
import type { Sources } from "./sources";

/** The module that really holds an export, and its name there. `*` is that whole module. */
export interface Origin {
  readonly module: Resolved;
  readonly name: string;
  /** Two exports are the same variable if this is equal. */
  readonly identity: string;
}

export interface Links {
  /** The module of each request. One that names only types has none. */
  readonly targets: readonly (Resolved | undefined)[];
  /** Every export that can be known without running anything. */
  readonly origins: ReadonlyMap<string, Origin>;
}

export function missingExport(importer: string, specifier: string, name: string): LoadError {
  return new LoadError(
    importer,
    `The requested module '${specifier}' does not provide an export named '${name}'`,
  );
}

export class Linker {
  private readonly known = new WeakMap<Compiled, Links>();
  private readonly waits = new WeakMap<Compiled, readonly Resolved[]>();

  constructor(private readonly sources: Sources) {}

  /** Refuses a module that imports a name which is not there, as Node does, even if no run would use it. */
  linksOf(module: Resolved): Links {
    const compiled = this.sources.get(module);
    // The same file under a query is another module.
    const isPlain = module.query === "";
    const links = (isPlain ? this.known.get(compiled) : undefined) ?? {
      targets: compiled.requests.map((request) => this.checkedTarget(module, request)),
      origins: new Map(
        [...this.namesOf(module, new Set())].flatMap((name) => {
          const origin = this.originOf(module, name, new Set());
          return origin ? [[name, origin] as const] : [];
        }),
      ),
    };
    if (isPlain) this.known.set(compiled, links);
    return links;
  }

  /** The ES modules to await before this module can be loaded without waiting. It may be one of them. */
  asyncImportsOf(root: Resolved): readonly Resolved[] {
    if (root.isNative) return [];
    const seen = new Set<string>();
    const found: Resolved[] = [];
    const visit = (module: Resolved | undefined, isUnderEsModule: boolean): boolean => {
      if (module === undefined || module.isNative || seen.has(module.file)) return false;
      seen.add(module.file);
      const { format, isAsync } = this.sources.get(module);
      const isEsModule = format !== "commonjs";
      const below = this.linksOf(module).targets.filter((target) => visit(target, isEsModule));
      const mustWait = isEsModule && (isAsync || below.length > 0);
      // An ES module waits for its own imports.
      if (mustWait && !isUnderEsModule) found.push(module);
      return mustWait;
    };
    const compiled = this.sources.get(root);
    const known = root.query === "" ? this.waits.get(compiled) : undefined;
    if (known !== undefined) return known;
    visit(root, false);
    if (root.query === "") this.waits.set(compiled, found);
    return found;
  }

  private checkedTarget(importer: Resolved, request: Request): Resolved | undefined {
    const { specifier, needed, maybeTypes } = request;
    const target = this.targetOf(importer, request);
    if (target === undefined || this.isOpen(target)) return target;
    const lacks = (name: string): boolean =>
      name !== "*" && this.originOf(target, name, new Set()) === undefined;
    const missing = needed.find(lacks);
    if (missing !== undefined && !isAsset(target)) throw missingExport(importer.file, specifier, missing);
    return needed.length === 0 && maybeTypes.length > 0 && maybeTypes.every(lacks) ? undefined : target;
  }

  private targetOf(importer: Resolved, request: Request | undefined): Resolved | undefined {
    if (request === undefined) return undefined;
    try {
      return this.sources.resolve(request.specifier, importer.file, this.sources.get(importer).condition);
    } catch (error) {
      const mayBeTypes = request.needed.length === 0 && request.maybeTypes.length > 0;
      if (mayBeTypes && this.sources.hasDeclarations(request.specifier, importer.file)) return undefined;
      throw error;
    }
  }

  private starsOf(module: Resolved): Resolved[] {
    const { stars, requests } = this.sources.get(module);
    return stars.flatMap((request) => this.targetOf(module, requests[request]) ?? []);
  }

  /** Whether a module may have exports that only running it will show. */
  isOpen(module: Resolved, seen = new Set<string>()): boolean {
    if (seen.has(module.file)) return false;
    seen.add(module.file);
    return !this.hasStaticExports(module) || this.starsOf(module).some((each) => this.isOpen(each, seen));
  }

  private hasStaticExports(module: Resolved): boolean {
    return !module.isNative && this.sources.get(module).exports !== undefined;
  }

  private namesOf(module: Resolved, seen: Set<string>): Set<string> {
    if (seen.has(module.file) || !this.hasStaticExports(module)) return new Set();
    seen.add(module.file);
    const starred = this.starsOf(module).flatMap((each) => [...this.namesOf(each, seen)]);
    return new Set([
      ...(this.sources.get(module).exports?.keys() ?? []),
      ...starred.filter((name) => name !== "default"),
    ]);
  }

  /** Undefined if nothing gives the name, or if two `export *` give it different meanings. */
  private originOf(module: Resolved, name: string, seen: Set<string>): Origin | undefined {
    const identity = `${module.file}${module.query}\0${name}`;
    if (name === "*" || !this.hasStaticExports(module)) return { module, name, identity };
    if (seen.has(identity)) return undefined;
    seen.add(identity);
    const { exports, requests, format } = this.sources.get(module);
    const binding = exports?.get(name);
    if (binding && "local" in binding)
      return { module, name, identity: `${module.file}${module.query}\0${binding.local}` };
    if (binding) {
      const target = this.targetOf(module, requests[binding.request]);
      const origin = target && this.originOf(target, binding.name, seen);
      if (origin === undefined && target && this.isOpen(target))
        return { module: target, name: binding.name, identity };
      return origin;
    }
    const stars =
      name === "default" ? [] : this.starsOf(module).filter((each) => this.hasStaticExports(each));
    const [first, ...others] = stars.flatMap((each) => this.originOf(each, name, seen) ?? []);
    // In CommonJS the first wins.
    return format === "commonjs" || others.every((other) => other.identity === first?.identity)
      ? first
      : undefined;
  }
}
