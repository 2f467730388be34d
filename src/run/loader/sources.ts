import fs from "node:fs";
import { SourceMap, type SourceMapPayload, type SourceMapping } from "node:module";
import { importsIn } from "../../core/code/imports";
import type { Tree } from "../versions/tree";
import { compile } from "./compile";
import { isAsset, standInFor } from "./compile/assets";
import type { Compiled } from "./compile/compiled";
import { stripTypes } from "./compile/strip-types";
import { forgetTypes, noteText } from "./compile/typescript";
import { isInstalled, isTypeScript, readSource } from "./files";
import { LoadError } from "./load-error";
import { Resolver, type Condition, type Resolved } from "./resolve";
import { Dialects } from "./settings/dialect";

const RECENT_OVERLAYS = 4;
const FRAME = /^(at (?:[^(]* \((?=.*\)$))?)(.+):(\d+):(\d+)(\)?)$/;

/** A tree's code, resolved and compiled once. Nothing is cached on disk, so nothing goes stale. */
export class Sources {
  private readonly dialects: Dialects;
  private resolver: Resolver;
  private readonly resolutions = new Map<string, Resolved>();
  private readonly borrowed = new Map<string, string>();
  private readonly texts = new Map<string, string>();
  private readonly compiled = new Map<string, Compiled>();
  private substitutes = new Map<string, Compiled | LoadError>();
  private readonly recent = new Map<string, Map<string, Compiled | LoadError>>();

  constructor(readonly tree: Tree) {
    this.dialects = new Dialects(tree);
    this.resolver = new Resolver(this.dialects.tsconfigs, tree);
  }

  /** The files that say how the code is compiled. */
  get settingsFiles(): ReadonlySet<string> {
    return this.dialects.tsconfigs.files;
  }

  resolve(specifier: string, importer: string, condition: Condition): Resolved {
    const key = `${condition}\0${specifier}\0${importer}`;
    const resolved = this.resolutions.get(key) ?? this.resolver.resolve(specifier, importer, condition);
    this.resolutions.set(key, resolved);
    return resolved;
  }

  /** The project's files that a file seems to import, found without running it. */
  importedBy(file: string): string[] {
    return importsIn(this.textOf(file)).flatMap((specifier) => {
      try {
        const { file: found, isNative } = this.resolve(specifier, file, "require");
        return isNative || isInstalled(found) ? [] : found;
      } catch {
        return [];
      }
    });
  }

  /** Whether an import that leads to no code leads to types. */
  hasDeclarations(specifier: string, importer: string): boolean {
    return this.resolver.declarationsOf(specifier, importer) !== undefined;
  }

  get(resolved: Resolved): Compiled {
    const { file, query } = resolved;
    const key = query !== "" && isAsset(resolved) ? file + query : file;
    const known = this.substitutes.get(key) ?? this.compiled.get(key);
    if (known instanceof LoadError) throw known;
    if (known !== undefined) return known;
    const text = isAsset(resolved) ? standInFor(resolved, this.tree.root) : this.textOf(file);
    const compiled = this.compile(isAsset(resolved) ? `${file}.mjs` : file, text);
    this.texts.set(key, text);
    this.compiled.set(key, compiled);
    return compiled;
  }

  textOf(file: string): string {
    return this.borrowed.get(file) ?? readSource(file);
  }

  /** Puts other source in each file's place, or with none, takes it out again. */
  substitute(changes: readonly (readonly [file: string, source?: string])[]): void {
    for (const [file, source] of changes) if (source && isTypeScript(file)) noteText(file, source);
    for (const [file, source] of changes) this.substituteOne(file, source);
  }

  private substituteOne(file: string, source: string | undefined): void {
    if (source === undefined) return void this.substitutes.delete(file);
    const recent = this.recent.get(file) ?? new Map<string, Compiled | LoadError>();
    const compiled = recent.get(source) ?? resultOrLoadError(() => this.compile(file, source));
    this.substitutes.set(file, compiled);
    // A search goes back and forth between versions with and without probes.
    recent.delete(source);
    for (const oldest of [...recent.set(source, compiled).keys()].slice(0, -RECENT_OVERLAYS))
      recent.delete(oldest);
    this.recent.set(file, recent);
  }

  /** The same, until the function that it returns is called. */
  substituteForNow(file: string, source: string): () => void {
    const earlier = this.substitutes.get(file);
    this.substitutes.set(
      file,
      resultOrLoadError(() => this.compile(file, source)),
    );
    return () => void (earlier ? this.substitutes.set(file, earlier) : this.substitutes.delete(file));
  }

  isSubstituted(file: string): boolean {
    return this.substitutes.has(file);
  }

  /** Does some work on the code as it is on disk. */
  async withoutSubstitutes<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const { substitutes } = this;
    this.substitutes = new Map();
    try {
      return await work();
    } finally {
      this.substitutes = substitutes;
    }
  }

  /** Adds a file that the tree lacks. */
  borrow(file: string, source: string): void {
    if (this.borrowed.get(file) !== source) this.compiled.delete(file);
    this.borrowed.set(file, source);
  }

  /** Compiles a file and the project's files that it seems to import. A failure is met again if one is really loaded. */
  prepare(resolved: Resolved, seen = new Set<string>()): void {
    if (resolved.isNative || seen.has(resolved.file) || (seen.size > 0 && isInstalled(resolved.file))) return;
    seen.add(resolved.file);
    attempt(() => {
      const { requests, code, condition } = this.get(resolved);
      for (const specifier of [...requests.map((each) => each.specifier), ...importsIn(code)])
        attempt(() => this.prepare(this.resolve(specifier, resolved.file, condition), seen));
    });
  }

  /** Forgets whatever a change on disk may have outdated. */
  refresh(): void {
    this.resolver = new Resolver(this.dialects.tsconfigs, this.tree);
    this.resolutions.clear();
    const hadTypes = forgetTypes();
    for (const [file, text] of this.texts) {
      if (hadTypes || !fs.existsSync(file) || readSource(file) !== text) this.compiled.delete(file);
    }
  }

  /** Points a stack frame at the line that the user wrote. */
  mapFrame(frame: string): string {
    const [, lead, file = "", line, column, close] = FRAME.exec(frame) ?? [];
    const compiled = this.substitutes.get(file) ?? this.compiled.get(file);
    const entry =
      compiled instanceof LoadError
        ? undefined
        : sourceMapOf(compiled)?.findEntry(Number(line) - 1, Number(column) - 1);
    const { originalLine, originalColumn = 0 } = (entry ?? {}) as Partial<SourceMapping>;
    return originalLine === undefined
      ? frame
      : `${lead}${file}:${originalLine + 1}:${originalColumn + 1}${close}`;
  }

  /** A TypeScript file as the JavaScript that its author would have written, if that is all that its types add. */
  withoutTypes(file: string): string | undefined {
    return stripTypes(file, this.textOf(file), this.dialects.of(file))?.code;
  }

  compile(file: string, source: string): Compiled {
    return compile(file, source, this.dialects.of(file), this.resolver);
  }
}

const sourceMaps = new WeakMap<Compiled, SourceMap | undefined>();

function sourceMapOf(compiled: Compiled | undefined): SourceMap | undefined {
  if (compiled !== undefined && !sourceMaps.has(compiled)) {
    const text = compiled.sourceMap?.();
    sourceMaps.set(compiled, text ? new SourceMap(JSON.parse(text) as SourceMapPayload) : undefined);
  }
  return compiled && sourceMaps.get(compiled);
}

function resultOrLoadError<Result>(work: () => Result): Result | LoadError {
  try {
    return work();
  } catch (error) {
    if (error instanceof LoadError) return error;
    throw error;
  }
}

function attempt(work: () => void): void {
  try {
    work();
  } catch {
    // Whoever really needs the result will meet the same error.
  }
}
