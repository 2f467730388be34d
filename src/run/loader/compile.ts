import path from "node:path";
import { compileFunction } from "node:vm";
import type { TransformFailure, TransformOptions, TransformResult } from "esbuild";
import { messageOf } from "../../core/errors";
import { lazy } from "../../core/lazy";
import { isTypeScript } from "./files";
import { LoadError } from "./load-error";
import type { Tsconfigs } from "./tsconfigs";

export const esbuild = lazy(() => require("esbuild") as typeof import("esbuild"));

/** The variables that a module's code can use. */
interface ModuleScope {
  readonly exports: unknown;
  readonly require: (specifier: string) => unknown;
  readonly module: { exports: unknown };
  readonly __filename: string;
  readonly __dirname: string;
  readonly __importMeta: object;
}

export interface Compiled {
  /** Returns the module's body, ready to be called with its exports as `this`. */
  readonly bind: (scope: ModuleScope) => () => void;
  readonly code: string;
  readonly sourceMap?: string;
}

/** Lines that the wrapper adds above a module's code. */
const WRAPPER_LINES = 1;

export function compileNow(file: string, source: string, tsconfigs: Tsconfigs): Compiled {
  try {
    return (
      asItIs(file, source) ??
      wrap(file, lightened(esbuild().transformSync(source, optionsFor(file, source, tsconfigs))))
    );
  } catch (error) {
    throw located(error, file);
  }
}

/** Spares the thread that esbuild needs for a synchronous call, and lets files compile side by side. */
export async function compile(file: string, source: string, tsconfigs: Tsconfigs): Promise<Compiled> {
  try {
    return (
      asItIs(file, source) ??
      wrap(file, lightened(await esbuild().transform(source, optionsFor(file, source, tsconfigs))))
    );
  } catch (error) {
    throw located(error, file);
  }
}

/** JSON and plain CommonJS need no esbuild. */
function asItIs(file: string, source: string): Compiled | undefined {
  if (file.endsWith(".json")) {
    JSON.parse(source);
    return { bind: (scope) => () => void (scope.module.exports = JSON.parse(source)), code: "" };
  }
  if (isTypeScript(file) || /\bimport\s*\(/.test(source) || !isCommonJs(file, source)) return undefined;
  return wrap(file, { code: source });
}

function isCommonJs(file: string, source: string): boolean {
  try {
    compileFunction(source);
    return !file.endsWith(".mjs");
  } catch {
    return false;
  }
}

function optionsFor(file: string, source: string, tsconfigs: Tsconfigs): TransformOptions {
  const isStrict = isTypeScript(file) || !isCommonJs(file, source);
  return {
    loader: isTypeScript(file) ? (file.endsWith("x") ? "tsx" : "ts") : "jsx",
    // A name ending in .mjs would make esbuild take a whole module for its default export.
    sourcefile: path.parse(file).name,
    format: "cjs",
    target: "node20",
    supported: { "dynamic-import": false },
    define: { "import.meta": "__importMeta" },
    keepNames: true,
    sourcemap: "external",
    sourcesContent: false,
    logLevel: "silent",
    tsconfigRaw: JSON.stringify({
      compilerOptions: { ...tsconfigs.compilerOptionsFor(file), alwaysStrict: isStrict },
    }),
  };
}

/** A module is evaluated once for each input, so two of esbuild's helpers are spared needless work. */
function lightened(result: TransformResult): TransformResult {
  const code = result.code
    .replace(/^var __name = \(target, value\) => /m, "$&target.name === value ? target : ")
    .replace(/^(var __toCommonJS = \(mod\) =>).*/m, '$1 __defProp(mod, "__esModule", { value: true });');
  return { ...result, code };
}

function wrap(file: string, { code, map }: Pick<TransformResult, "code"> & { map?: string }): Compiled {
  // The body is a function of its own, so that it may declare its own `require` or `__dirname`.
  const wrapped = `let { exports, require, module, __filename, __dirname, __importMeta } = __scope; return function () {\n${code.replace(/^#!/, "//")}\n}`;
  const bind = compileFunction(wrapped, ["__scope"], { filename: file, lineOffset: -WRAPPER_LINES });
  return { bind: bind as Compiled["bind"], code, sourceMap: map };
}

function located(error: unknown, file: string): LoadError {
  if (error instanceof LoadError) return error;
  const [first] = (error as Partial<TransformFailure>).errors ?? [];
  if (!first?.location) return new LoadError(file, messageOf(error));
  const cause = first.text.startsWith("Top-level await")
    ? "top-level await is not supported, because modules load afresh for each input. Await inside run."
    : first.text;
  return new LoadError(`${file}:${first.location.line}:${first.location.column + 1}`, cause);
}
