// How CommonJS and ES modules see each other.
import { isObject } from "../../core/print/reflection";

export type Namespace = Record<string | symbol, unknown>;

export function emptyNamespace(): Namespace {
  return Object.defineProperty(Object.create(null) as Namespace, Symbol.toStringTag, { value: "Module" });
}

export function defineGetter(target: object, name: string, get: () => unknown): void {
  Object.defineProperty(target, name, { get, enumerable: true, configurable: true });
}

/** Adds the fields that `target` lacks, as live views. */
export function copyMissing(target: object, source: unknown): void {
  for (const name of isObject(source) ? Object.keys(source) : []) {
    if (name !== "default" && !Object.hasOwn(target, name))
      defineGetter(target, name, () => (source as Namespace)[name]);
  }
}

/**
 * What an ES module sees of CommonJS. To Node, the default is always the whole of `exports`, and the
 * other names keep the values that they had. A bundler unwraps what was compiled from an ES module.
 */
export function fillNamespace(
  namespace: Namespace,
  exports: unknown,
  isAsNode: boolean,
  names: readonly string[],
): void {
  const fields = isObject(exports) ? (exports as Namespace) : {};
  const all = new Set(["default", ...Object.keys(fields), ...names.filter((name) => name in fields)]);
  for (const name of [...all].sort()) {
    if (Object.hasOwn(namespace, name)) continue;
    const isData = "value" in (Object.getOwnPropertyDescriptor(fields, name) ?? {});
    if (name === "default" && (isAsNode || !fields.__esModule)) namespace.default = exports;
    else if (isAsNode && isData) namespace[name] = fields[name];
    else defineGetter(namespace, name, () => fields[name]);
  }
}

/** What `require` gives for an ES module. The mark lets compiled code find its default export. */
export function asRequired(namespace: Namespace, isAsNode: boolean): unknown {
  if ("module.exports" in namespace) return namespace["module.exports"];
  if (isAsNode && (!("default" in namespace) || "__esModule" in namespace)) return namespace;
  const marked = Object.defineProperty(emptyNamespace(), "__esModule", { value: true, enumerable: isAsNode });
  for (const name of Object.keys(namespace))
    if (name !== "__esModule") defineGetter(marked, name, () => namespace[name]);
  return marked;
}

/** TypeScript's `esModuleInterop`, for `import x from`. */
export function importDefault(exports: unknown): unknown {
  return isObject(exports) && (exports as Namespace).__esModule ? exports : { default: exports };
}

/** TypeScript's `esModuleInterop`, for `import * as x from`. */
export function importStar(exports: unknown): unknown {
  if (isObject(exports) && (exports as Namespace).__esModule) return exports;
  const copy: Namespace = {};
  for (const name of isObject(exports) ? Object.getOwnPropertyNames(exports) : []) {
    if (name !== "default") defineGetter(copy, name, () => (exports as Namespace)[name]);
  }
  return Object.assign(copy, { default: exports });
}
