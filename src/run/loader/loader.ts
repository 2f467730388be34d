import fs from "node:fs";
import path from "node:path";
import { importsIn } from "../../core/code/imports";
import { lazy } from "../../core/lazy";
import { exampleDataIn, withoutExampleData } from "./example-data";
import { isInstalled, isSourceFile } from "./files";
import type { LoadError } from "./load-error";
import { withMocks } from "./mocks";
import { Registry } from "./registry";
import type { Sources } from "./sources";
import { withWrittenFiles } from "./written-files";

export interface Loaded {
  readonly exports: unknown;
}

export interface LoadOptions {
  readonly isInBrowser: boolean;
  /** Packages that are costly to load may stay from the last time. */
  readonly mayKeepPackages: boolean;
  readonly onFault: (error: LoadError) => void;
  readonly mocks?: Mocks;
  /** Hears of each installed CommonJS file once it has run. */
  readonly onPackage?: (file: string, exports: unknown) => void;
  /** Only `run` will be used. */
  readonly isForInput?: boolean;
}

export interface Mocks {
  readonly specifiers: readonly string[];
  readonly exportsOf: (specifier: string) => unknown;
}

/** How a cases file gets into memory: through a test runner, or through the command's own loader. */
export interface Loader {
  /** Loads the file, and everything that it imports, from scratch. It waits only for a top-level `await`. */
  loadFresh(options: LoadOptions): Loaded | Promise<Loaded>;
  /** Whether the last load did keep packages. */
  readonly hasKeptPackages?: boolean;
  /** Whether it has loaded something whose state no new load can reset. */
  readonly hasLastingState?: boolean;
  /** The specifiers of the project's modules that the file imports. Only a loader that can mock them tells. */
  ownImports?(): string[];
  /** Loads a module as the file would, beside those that it has loaded. */
  require?(specifier: string): unknown;
  /** Forgets every module, and takes the file's first import for the main one. Gives its path. */
  startProgram?(): string | undefined;
  loadedFiles(): readonly string[];
  /** The exports of each module that has been loaded. */
  loadedExports(): unknown[];
  mapFrame(frame: string): string;
}

interface LoaderEvents {
  /** Called once for each file that is imported or sought, installed ones included, but none of ours. */
  readonly onImport: (file: string) => void;
  readonly onBuiltin: (exports: unknown) => void;
  /** Gives the text of a file that the running input has written, where its effects are contained. */
  readonly writtenTextOf?: (file: string) => string | undefined;
}

/** Less source than this loads as quickly as an input runs. */
const COSTLY_BYTES = 20_000;

export class FreshLoader implements Loader {
  hasKeptPackages = false;
  hasLastingState = false;
  private registry: Registry;
  private replaced = "";
  private readonly imported = new Set<string>();
  private readonly importedInOrder: string[] = [];
  private packageBytes = 0;
  private packagesHoldProject = false;
  private options?: LoadOptions;
  private readonly exampleData = lazy(() => exampleDataIn(this.sources.textOf(this.file)));

  constructor(
    private readonly file: string,
    private readonly sources: Sources,
    private readonly events: LoaderEvents,
  ) {
    this.registry = this.registryOver(sources);
  }

  loadFresh(options: LoadOptions): Loaded | Promise<Loaded> {
    this.options = options;
    const { specifiers = [] } = options.mocks ?? {};
    const unread = options.isForInput ? this.unneededData() : undefined;
    if ([unread, ...specifiers].join("\0") !== this.replaced) {
      const sources = specifiers.length > 0 ? withMocks(this.sources, this.file, specifiers) : this.sources;
      this.registry = this.registryOver(unread ? withoutExampleData(sources, this.file, unread) : sources);
      this.replaced = [unread, ...specifiers].join("\0");
    }
    this.hasKeptPackages =
      options.mayKeepPackages && this.packageBytes >= COSTLY_BYTES && !this.packagesHoldProject;
    this.registry.forget((file) => !this.hasKeptPackages || !isInstalled(file));
    this.registry.isInBrowser = options.isInBrowser;
    try {
      return this.registry.load({ file: this.file, query: "", isNative: false });
    } finally {
      for (const file of this.sources.settingsFiles) this.noteImport(file);
    }
  }

  ownImports(): string[] {
    return importsIn(this.sources.textOf(this.file)).filter((specifier) => specifier.startsWith("."));
  }

  require(specifier: string): unknown {
    return this.registry.requireFromMain(specifier);
  }

  startProgram(): string | undefined {
    const files = new Set(this.sources.importedBy(this.file).slice(0, 1));
    // Its modules count as loaded before it has run, since a search must know what to trace.
    for (const file of files) {
      this.noteImport(file);
      if (isSourceFile(file)) for (const other of this.sources.importedBy(file)) files.add(other);
    }
    this.registry.forget(() => true);
    return (this.registry.programFile = [...files][0]);
  }

  loadedFiles(): readonly string[] {
    return this.importedInOrder;
  }

  loadedExports(): unknown[] {
    return this.registry.allExports();
  }

  mapFrame(frame: string): string {
    return this.sources.mapFrame(frame);
  }

  /** One with probes in it must still be loaded, to be seen. */
  private unneededData(): string | undefined {
    const specifier = this.exampleData();
    const file = specifier && path.resolve(path.dirname(this.file), specifier);
    return file && !this.sources.isSubstituted(file) ? specifier : undefined;
  }

  private registryOver(sources: Sources): Registry {
    const { writtenTextOf } = this.events;
    return new Registry(writtenTextOf ? withWrittenFiles(sources, writtenTextOf) : sources, this.file, {
      onImport: (imported, importer) => this.noteImport(imported, importer),
      onFault: (error) => this.options?.onFault(error),
      onPackage: (file, exports) => this.options?.onPackage?.(file, exports),
      onMock: (specifier) => {
        // A package may be what imports it, and would keep this input's.
        this.packagesHoldProject ||= !specifier.startsWith(".");
        return this.options?.mocks?.exportsOf(specifier);
      },
      onNative: (name, exports) => {
        this.hasLastingState ||= /\.node$|^(?:node:)?vm$/.test(name);
        if (!path.isAbsolute(name)) this.events.onBuiltin(exports);
      },
    });
  }

  private noteImport(file: string, importer?: string): void {
    this.packagesHoldProject ||= importer !== undefined && isInstalled(importer) && !isInstalled(file);
    if (this.imported.has(file)) return;
    this.imported.add(file);
    this.importedInOrder.push(file);
    this.events.onImport(file);
    if (isInstalled(file) && fs.existsSync(file)) this.packageBytes += fs.statSync(file).size;
  }
}
