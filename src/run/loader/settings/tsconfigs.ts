import fs from "node:fs";
import path from "node:path";
import type { PathsMatcher, TsConfigJson, TsConfigResult } from "get-tsconfig";
import { messageOf } from "../../../core/errors";
import { lazy } from "../../../core/lazy";
import { LoadError } from "../load-error";

const library = lazy(() => require("get-tsconfig") as typeof import("get-tsconfig"));

export interface Tsconfig {
  readonly file: string;
  readonly options: TsConfigJson.CompilerOptions;
  readonly matchPaths: PathsMatcher | null;
}

interface Candidate extends Tsconfig {
  readonly includes: (file: string) => boolean;
}

/** The tsconfig.json that governs each source file, read once. */
export class Tsconfigs {
  /** Every file that was read, those that others extend included. */
  readonly files = new Set<string>();
  private readonly byFolder = new Map<string, readonly Candidate[]>();

  /** A file that no config includes, as a cases file may be, takes the settings of the code beside it. */
  governing(file: string): Tsconfig | undefined {
    const [nearest, ...referenced] = this.candidatesIn(path.dirname(file));
    if (nearest === undefined || referenced.length === 0) return nearest;
    const isOnlyAList = Object.keys(nearest.options).length === 0;
    return (
      [...referenced, nearest].find(({ includes }) => includes(file)) ??
      (isOnlyAList ? referenced[0] : nearest)
    );
  }

  /** The nearest config, and then those that it refers to. */
  private candidatesIn(folder: string): readonly Candidate[] {
    const known = this.byFolder.get(folder);
    if (known !== undefined) return known;
    const own = ["tsconfig.json", "jsconfig.json"].map((name) => path.join(folder, name)).find(fs.existsSync);
    const parent = path.dirname(folder);
    const candidates = own
      ? this.withReferences(own, new Set())
      : parent === folder
        ? []
        : this.candidatesIn(parent);
    this.byFolder.set(folder, candidates);
    return candidates;
  }

  private withReferences(file: string, seen: Set<string>): Candidate[] {
    if (seen.has(file) || !fs.existsSync(file)) return [];
    seen.add(file);
    const parsed = this.read(file);
    const referenced = (parsed.config.references ?? [])
      .map((reference) => path.resolve(path.dirname(file), reference.path))
      .map((target) => (target.endsWith(".json") ? target : path.join(target, "tsconfig.json")));
    const matcher = lazy(() => library().createFilesMatcher(parsed));
    const candidate = {
      file,
      options: parsed.config.compilerOptions ?? {},
      matchPaths: library().createPathsMatcher(parsed),
      includes: (source: string) => matcher()(source) !== undefined,
    };
    return [candidate, ...referenced.flatMap((target) => this.withReferences(target, seen))];
  }

  private read(file: string): TsConfigResult {
    // The library tells which files it read only through the keys of its cache.
    const cache = new Map<string, string>();
    this.files.add(file);
    try {
      return { path: file, config: library().parseTsconfig(file, cache) };
    } catch (error) {
      throw new LoadError(file, messageOf(error));
    } finally {
      for (const key of cache.keys())
        for (const read of /^readFileSync:(.*):utf8$/.exec(key)?.slice(1) ?? [])
          this.files.add(path.resolve(read));
    }
  }
}
