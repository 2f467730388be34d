import { compileFunction } from "node:vm";
import type { Condition } from "../resolve";

/** One `import` or `export … from` statement. */
export interface Request {
  readonly specifier: string;
  /** The names that the other module must export. */
  readonly needed: readonly string[];
  /** Names that TypeScript only passes on. They may be types, and if all are, the statement is dropped. */
  readonly maybeTypes: readonly string[];
}

/** An export is a local variable, or else a name in a requested module. `*` is that whole module. */
export type Binding = { readonly local: string } | { readonly request: number; readonly name: string };

/** What a module imports and exports, as its text says. */
export interface Interface {
  readonly requests: readonly Request[];
  /** Undefined if only running the module tells. */
  readonly exports?: ReadonlyMap<string, Binding>;
  /** The requests of its `export *` statements. */
  readonly stars: readonly number[];
}

export interface Compiled extends Interface {
  /** An ES module's body is a generator: its first step declares, and its second runs. */
  readonly format: "commonjs" | "node" | "bundler";
  readonly isAsync: boolean;
  /** It neither imports nor exports, as in a browser's `<script>`. */
  readonly isScript?: boolean;
  /** The conditions under which its static and its dynamic imports are resolved. */
  readonly condition: Condition;
  readonly dynamicCondition: Condition;
  /** Returns the module's body. */
  readonly bind: (scope: ModuleScope) => (this: unknown) => unknown;
  readonly code: string;
  /** Made only when a stack needs it. */
  readonly sourceMap?: () => string | undefined;
}

/** The variables that a module's code can use. `__assay` is what its imports and exports were turned into. */
export interface ModuleScope {
  readonly exports?: unknown;
  readonly require?: unknown;
  readonly module?: unknown;
  readonly __filename: string;
  readonly __dirname: string;
  readonly __assay: object;
}

/** The local name of a default export that has none. */
export const DEFAULT = "default_1";

export const NODE_VARIABLES = ["exports", "require", "module", "__filename", "__dirname"];

export const PLAIN_COMMONJS = {
  format: "commonjs",
  isAsync: false,
  condition: "require",
  dynamicCondition: "import",
  requests: [],
  stars: [],
} as const;

/** The body is a function of its own, so that it may declare its own `require` or `__dirname`. No line moves. */
export function wrap(
  file: string,
  code: string,
  opening = "function () {",
  variables = NODE_VARIABLES,
): Pick<Compiled, "bind" | "code"> {
  const wrapped = `var { ${[...variables, "__assay"].join()} } = __scope; return ${opening}\n${code.replace(/^#!/, "//")}\n}`;
  const bind = compileFunction(wrapped, ["__scope"], { filename: file, lineOffset: -1 });
  return { bind: bind as Compiled["bind"], code };
}
