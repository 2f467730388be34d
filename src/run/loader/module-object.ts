// The `module` that CommonJS code sees. Packages rely on more of it than Node documents.
import Module from "node:module";
import path from "node:path";

const internals = Module as unknown as {
  _nodeModulePaths(folder: string): string[];
  _resolveFilename(specifier: string, parent: object): string;
};
const nodesResolver: unknown = Reflect.get(internals, "_resolveFilename");
const folders = new Map<string, string>();

export class ModuleObject {
  readonly id: string;
  readonly path: string;
  exports: unknown = {};
  loaded = false;
  readonly children: ModuleObject[] = [];
  require?: unknown;
  private searched?: string[];

  constructor(
    readonly filename: string,
    readonly parent: ModuleObject | null,
  ) {
    this.id = filename;
    this.path = folders.get(filename) ?? path.dirname(filename);
    folders.set(filename, this.path);
    parent?.children.push(this);
  }

  get paths(): string[] {
    return (this.searched ??= internals._nodeModulePaths(this.path));
  }

  set paths(paths: string[]) {
    this.searched = paths;
  }
}

Object.setPrototypeOf(ModuleObject.prototype, Module.prototype);
Object.defineProperties(ModuleObject.prototype, {
  constructor: { value: Module },
  // Node's own is a deprecated accessor, which would ignore ours.
  parent: { value: null, writable: true },
});

/** Packages such as module-alias teach Node new names by replacing its resolver. */
export function resolveWithHooks(specifier: string, module: ModuleObject): string | undefined {
  try {
    return internals._resolveFilename === nodesResolver
      ? undefined
      : internals._resolveFilename(specifier, module);
  } catch {
    return undefined;
  }
}
