import fs from "node:fs";
import path from "node:path";
import { messageOf } from "../../../core/errors";
import { readSource } from "../files";
import { LoadError } from "../load-error";

/** What the nearest package.json says about how a file is meant to run. */
export interface PackageScope {
  readonly isModule: boolean;
  /** The names of all the packages that it depends on, for any purpose. */
  readonly dependencies: readonly string[];
}

const NONE: PackageScope = { isModule: false, dependencies: [] };

export class Packages {
  private readonly byFolder = new Map<string, PackageScope>();

  scopeOf(file: string): PackageScope {
    const folder = path.dirname(file);
    if (folder === file || path.basename(folder) === "node_modules") return NONE;
    const scope =
      this.byFolder.get(folder) ?? read(path.join(folder, "package.json")) ?? this.scopeOf(folder);
    this.byFolder.set(folder, scope);
    return scope;
  }
}

function read(file: string): PackageScope | undefined {
  if (!fs.existsSync(file)) return undefined;
  try {
    const { type, dependencies, devDependencies } = JSON.parse(readSource(file)) as Record<
      string,
      object | string
    >;
    return {
      isModule: type === "module",
      dependencies: Object.keys(Object.assign({}, dependencies, devDependencies)),
    };
  } catch (error) {
    throw new LoadError(file, messageOf(error));
  }
}
