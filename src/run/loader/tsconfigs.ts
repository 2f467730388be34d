import fs from "node:fs";
import path from "node:path";
import type { PathsMatcher, TsConfigJson } from "get-tsconfig";
import { messageOf } from "../../core/errors";
import { lazy } from "../../core/lazy";
import { LoadError } from "./load-error";

const library = lazy(() => require("get-tsconfig") as typeof import("get-tsconfig"));

interface Tsconfig {
  readonly compilerOptions?: TsConfigJson.CompilerOptions;
  readonly matchPaths?: PathsMatcher | null;
}

/** The tsconfig.json that governs each source file, read once. */
export class Tsconfigs {
  private readonly byFolder = new Map<string, Tsconfig>();

  compilerOptionsFor(file: string): TsConfigJson.CompilerOptions | undefined {
    return this.governing(path.dirname(file)).compilerOptions;
  }

  pathsFor(specifier: string, importer: string): string[] {
    return this.governing(path.dirname(importer)).matchPaths?.(specifier) ?? [];
  }

  private governing(folder: string): Tsconfig {
    const parent = path.dirname(folder);
    const tsconfig =
      this.byFolder.get(folder) ??
      read(path.join(folder, "tsconfig.json")) ??
      (parent === folder ? {} : this.governing(parent));
    this.byFolder.set(folder, tsconfig);
    return tsconfig;
  }
}

function read(file: string): Tsconfig | undefined {
  if (!fs.existsSync(file)) return undefined;
  try {
    const config = library().parseTsconfig(file);
    return {
      compilerOptions: config.compilerOptions,
      matchPaths: library().createPathsMatcher({ path: file, config }),
    };
  } catch (error) {
    throw new LoadError(file, messageOf(error));
  }
}
