// How a project's own tools would compile and run a file.
import type { TsConfigJson } from "get-tsconfig";
import type { Tree } from "../../versions/tree";
import { isInstalled, isTypeScript, requireTool } from "../files";
import { Packages } from "./packages";
import { Tsconfigs, type Tsconfig } from "./tsconfigs";

export interface Dialect {
  /**
   * What `import` and `export` mean: Node's ES modules, a bundler's (which unwraps the default export of
   * compiled CommonJS), or the `require` calls that TypeScript turns them into.
   */
  readonly modules: "node" | "bundler" | "commonjs";
  /** Nothing says that Node runs the file, so syntax that Node would refuse means that a bundler does. */
  readonly isGuess: boolean;
  /** TypeScript's `esModuleInterop`. */
  readonly hasInterop: boolean;
  /** Whether `import()` becomes a `require` too. */
  readonly requiresDynamically: boolean;
  /** TypeScript's `useDefineForClassFields`. */
  readonly definesFields: boolean;
  /** Loops, spreads and classes behave differently when they are compiled for ES5. */
  readonly isForEs5: boolean;
  readonly isAlwaysStrict: boolean;
  readonly tsconfig?: Tsconfig;
}

const BUNDLER = /^(?:vite|next|parcel|react-scripts|@vue\/cli-service)$/;
const COMPILER = /^(?:webpack|rollup|esbuild|esm|@swc\/core|@babel\/core|babel-.*)$/;
const AS_NODE: Dialect = {
  modules: "node",
  isGuess: false,
  hasInterop: true,
  requiresDynamically: false,
  definesFields: true,
  isForEs5: false,
  isAlwaysStrict: false,
};

export class Dialects {
  readonly tsconfigs = new Tsconfigs();
  private readonly packages = new Packages();
  private readonly versions = new Map<string, number>();

  constructor(private readonly tree: Tree) {}

  of(file: string): Dialect {
    const { isModule, dependencies } = this.packages.scopeOf(file);
    if (isInstalled(file) && !isTypeScript(file))
      return { ...AS_NODE, isGuess: !isModule && !file.endsWith(".mjs") };
    const tsconfig = this.tsconfigs.governing(file);
    const isBundled =
      tsconfig?.options.moduleResolution?.toLowerCase() === "bundler" ||
      dependencies.some((name) => BUNDLER.test(name) || (!isModule && COMPILER.test(name)));
    const isExplicit = /\.m[jt]s$/.test(file);
    const modules = isBundled && !isExplicit ? "bundler" : "node";
    const dialect: Dialect = { ...AS_NODE, modules, isGuess: !isExplicit && !isModule, tsconfig };
    if (!isTypeScript(file)) return dialect;
    if (tsconfig !== undefined)
      return asTypeScript(file, dialect, tsconfig.options, this.versionFor(tsconfig));
    const isCommonJs = file.endsWith(".cts") || dialect.isGuess;
    return { ...dialect, modules: isCommonJs ? "commonjs" : modules, isAlwaysStrict: true };
  }

  /** The major version of the project's TypeScript, or else of ours. */
  private versionFor({ file }: Tsconfig): number {
    if (!this.versions.has(file)) {
      const manifest: unknown =
        requireTool("typescript/package.json", file, this.tree) ?? require("typescript/package.json");
      this.versions.set(file, parseInt((manifest as { version: string }).version));
    }
    return this.versions.get(file) as number;
  }
}

/** TypeScript 6 changed most of these defaults. */
function asTypeScript(
  file: string,
  dialect: Dialect,
  options: TsConfigJson.CompilerOptions,
  version: number,
): Dialect {
  const isOld = version < 6;
  const followsNode = /^node/i.test(options.module ?? "");
  const target = options.target?.toLowerCase() ?? (isOld && !followsNode ? "es5" : "esnext");
  const isForEs5 = /^es[35]$/.test(target);
  const module = options.module?.toLowerCase() ?? (isForEs5 ? "commonjs" : "esnext");
  const isCommonJs = followsNode ? dialect.isGuess : /^(?:commonjs|amd|umd|none|system)$/.test(module);
  const becomesCommonJs = file.endsWith(".cts") || (isCommonJs && !file.endsWith(".mts"));
  // With no output, or none that Node could run, the project's compiler is some other tool.
  const isEmitted = !options.noEmit && dialect.modules !== "bundler";
  return {
    ...dialect,
    modules: becomesCommonJs ? "commonjs" : dialect.isGuess ? "bundler" : dialect.modules,
    hasInterop:
      !isOld ||
      options.noEmit === true ||
      (options.esModuleInterop ?? (followsNode || module === "preserve")),
    requiresDynamically: becomesCommonJs && !followsNode,
    definesFields: options.useDefineForClassFields ?? /^es(?:next|202[2-9])$/.test(target),
    isForEs5: isForEs5 && isEmitted,
    isAlwaysStrict: options.alwaysStrict ?? options.strict ?? !isOld,
  };
}
