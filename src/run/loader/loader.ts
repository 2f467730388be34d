import Module, { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { AddedGlobals } from "../sandbox/added-globals";
import { OWN_PACKAGE, type Resolved } from "./resolve";
import type { Sources } from "./sources";

/** How a cases file gets into memory: through Jest, or through the command's own loader. */
export interface Loader {
  /** Every file imported or sought so far, installed ones included, but none of ours. */
  readonly imported: ReadonlySet<string>;
  /** Loads a file, and every project module that it imports, from scratch. */
  loadFresh(file: string): unknown;
  mapFrame(frame: string): string;
}

interface LoadedModule {
  exports: unknown;
  readonly id: string;
  readonly filename: string;
  readonly parent: object;
}

type Registry = Partial<Record<string, LoadedModule>>;

const nodeRequire = createRequire(__filename);

/** A CommonJS loader with a new registry for each load. */
export class FreshLoader implements Loader {
  readonly imported = new Set<string>();

  constructor(
    private readonly sources: Sources,
    private readonly globals?: AddedGlobals,
  ) {}

  loadFresh(file: string): unknown {
    this.imported.add(file);
    return this.evaluate(file, {}, {});
  }

  mapFrame(frame: string): string {
    return this.sources.mapFrame(frame);
  }

  private evaluate(file: string, registry: Registry, parent: object): unknown {
    const known = registry[file];
    if (known !== undefined) return known.exports;
    const module: LoadedModule = { exports: {}, id: file, filename: file, parent };
    const require = this.requireFrom(file, registry, module);
    const folder = path.dirname(file);
    const body = this.sources.get(file).bind({
      exports: module.exports,
      require,
      module: Object.assign(module, { require }),
      __filename: file,
      __dirname: folder,
      __importMeta: new ImportMeta(file, folder),
    });
    registry[file] = module;
    try {
      body.call(module.exports);
    } catch (error) {
      registry[file] = undefined;
      throw error;
    }
    return module.exports;
  }

  private requireFrom(importer: string, registry: Registry, parent: object): (specifier: string) => unknown {
    const require = (specifier: string): unknown => {
      const { file, isProject } = this.resolve(specifier, importer);
      if (path.isAbsolute(file) && !OWN_PACKAGE.test(specifier)) this.imported.add(file);
      if (isProject) return this.evaluate(file, registry, parent);
      if (file === "module" || file === "node:module") return this.nodeModule(registry, parent);
      const load = (): unknown => nodeRequire(file);
      return this.globals && path.isAbsolute(file) && !(file in nodeRequire.cache)
        ? this.globals.sparing(load)
        : load();
    };
    return Object.assign(require, {
      cache: registry,
      resolve: (specifier: string) => this.sources.resolve(specifier, importer).file,
    });
  }

  private resolve(specifier: string, importer: string): Resolved {
    try {
      return this.sources.resolve(specifier, importer);
    } catch (error) {
      // The import may be optional, and its file may yet appear.
      if (specifier.startsWith(".")) this.imported.add(path.resolve(path.dirname(importer), specifier));
      throw error;
    }
  }

  /** Node's own `createRequire` would keep project modules from one input to the next. */
  private nodeModule(registry: Registry, parent: object): object {
    return {
      ...Module,
      createRequire: (from: string | URL) =>
        this.requireFrom(
          String(from).startsWith("file:") ? fileURLToPath(from) : String(from),
          registry,
          parent,
        ),
    };
  }
}

class ImportMeta {
  constructor(
    readonly filename: string,
    readonly dirname: string,
  ) {}

  get url(): string {
    return pathToFileURL(this.filename).href;
  }
}
