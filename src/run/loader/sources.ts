import fs from "node:fs";
import { SourceMap, type SourceMapPayload, type SourceMapping } from "node:module";
import { fieldOf } from "../../core/errors";
import { compile, compileNow, type Compiled } from "./compile";
import { readSource } from "./files";
import { LoadError } from "./load-error";
import { resolveImport, type Resolved } from "./resolve";
import type { Tree } from "../versions/tree";
import { Tsconfigs } from "./tsconfigs";

const RECENT_OVERLAYS = 8;
const FRAME = /^(at (?:[^(]* \((?=.*\)$))?)(.+):(\d+):(\d+)(\)?)$/;
const STATIC_REQUIRE = /\brequire\(["']([^"'\n]+)["']\)/g;

/** A tree's code, resolved and compiled once. Nothing is cached on disk, so nothing goes stale. */
export class Sources {
  private readonly tsconfigs = new Tsconfigs();
  private readonly resolutions = new Map<string, Map<string, Resolved>>();
  private readonly texts = new Map<string, string>();
  private readonly compiled = new Map<string, Compiled>();
  private readonly borrowed = new Map<string, string>();
  private overlay = new Map<string, Compiled | LoadError>();
  private readonly recent = new Map<string, Compiled | LoadError>();
  private readonly sourceMaps = new WeakMap<Compiled, SourceMap>();
  private readonly prepared = new Set<string>();

  constructor(private readonly tree?: Tree) {}

  resolve(specifier: string, importer: string): Resolved {
    const known = this.resolutions.get(importer)?.get(specifier);
    if (known !== undefined) return known;
    try {
      const resolved = resolveImport(specifier, importer, this.tsconfigs, this.tree);
      this.resolutions.set(
        importer,
        (this.resolutions.get(importer) ?? new Map<string, Resolved>()).set(specifier, resolved),
      );
      return resolved;
    } catch (error) {
      if (error instanceof LoadError) throw error;
      throw new LoadError(importer, `Cannot find module '${specifier}'`, fieldOf(error, "code"));
    }
  }

  /** Puts other source in a file's place, or with none, takes it out again. */
  async substitute(file: string, source: string | undefined): Promise<void> {
    if (source === undefined) return void this.overlay.delete(file);
    const key = `${file}\0${source}`;
    const compiled =
      this.recent.get(key) ??
      (await compile(file, source, this.tsconfigs).catch((error: LoadError) => error));
    this.overlay.set(file, compiled);
    // A search goes back and forth between a mutant and the original.
    this.recent.delete(key);
    for (const oldest of [...this.recent.set(key, compiled).keys()].slice(0, -RECENT_OVERLAYS))
      this.recent.delete(oldest);
  }

  /** Runs an action on the code as it is on disk. */
  withoutOverlay<Result>(action: () => Result): Result {
    const { overlay } = this;
    this.overlay = new Map();
    try {
      return action();
    } finally {
      this.overlay = overlay;
    }
  }

  /** Adds a file that the tree lacks. */
  borrow(file: string, source: string): void {
    this.borrowed.set(file, source);
  }

  get(file: string): Compiled {
    const substitute = this.overlay.get(file);
    if (substitute instanceof LoadError) throw substitute;
    if (substitute !== undefined) return substitute;
    const compiled = this.compiled.get(file) ?? compileNow(file, this.read(file), this.tsconfigs);
    this.compiled.set(file, compiled);
    return compiled;
  }

  /** Compiles a file and its imports ahead of time. A failure is met again if the file is really loaded. */
  async prepare(file: string): Promise<void> {
    if (this.prepared.has(file)) return;
    this.prepared.add(file);
    const compiled = this.compiled.get(file) ?? (await compile(file, this.read(file), this.tsconfigs));
    this.compiled.set(file, compiled);
    await Promise.allSettled(
      Array.from(compiled.code.matchAll(STATIC_REQUIRE), async ([, specifier = ""]) => {
        const imported = this.resolve(specifier, file);
        if (imported.isProject) await this.prepare(imported.file);
      }),
    );
  }

  /** Forgets whatever a change on disk may have outdated. */
  refresh(): void {
    this.resolutions.clear();
    this.prepared.clear();
    for (const [file, source] of this.texts) {
      if (!fs.existsSync(file) || readSource(file) !== source) this.compiled.delete(file);
    }
  }

  /** Points a stack frame at the line that the user wrote. */
  mapFrame(frame: string): string {
    const [, lead, file = "", line, column, close] = FRAME.exec(frame) ?? [];
    const entry = this.sourceMapOf(file)?.findEntry(Number(line) - 1, Number(column) - 1);
    const { originalLine, originalColumn = 0 } = (entry ?? {}) as Partial<SourceMapping>;
    return originalLine === undefined
      ? frame
      : `${lead}${file}:${originalLine + 1}:${originalColumn + 1}${close}`;
  }

  private read(file: string): string {
    const source = this.borrowed.get(file) ?? readSource(file);
    this.texts.set(file, source);
    return source;
  }

  private sourceMapOf(file: string): SourceMap | undefined {
    const compiled = this.overlay.get(file) ?? this.compiled.get(file);
    if (compiled instanceof LoadError || compiled?.sourceMap === undefined) return undefined;
    const map =
      this.sourceMaps.get(compiled) ?? new SourceMap(JSON.parse(compiled.sourceMap) as SourceMapPayload);
    this.sourceMaps.set(compiled, map);
    return map;
  }
}
