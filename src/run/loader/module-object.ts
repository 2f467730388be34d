// The `module` that CommonJS code sees. Packages rely on more of it than Node documents.
import Module from "node:module";
import path from "node:path";

export interface ModuleObject {
  exports: unknown;
  loaded: boolean;
  require?: unknown;
  readonly filename: string;
  readonly path: string;
  readonly paths: readonly string[];
  readonly children: ModuleObject[];
}

const internals = Module as unknown as {
  _nodeModulePaths(folder: string): string[];
  _resolveFilename(specifier: string, parent: object): string;
};
const nodesResolver: unknown = Reflect.get(internals, "_resolveFilename");
const places = new Map<string, { path: string; paths: readonly string[] }>();

export function moduleObjectFor(filename: string, parent: ModuleObject | null): ModuleObject {
  const place = places.get(filename) ?? {
    path: path.dirname(filename),
    paths: internals._nodeModulePaths(path.dirname(filename)),
  };
  places.set(filename, place);
  const module = Object.assign(Object.create(Module.prototype) as object, {
    id: filename,
    path: place.path,
    exports: {},
    filename,
    loaded: false,
    children: [],
    paths: [...place.paths],
  });
  parent?.children.push(module);
  return Object.defineProperty(module, "parent", { value: parent, writable: true, configurable: true });
}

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
