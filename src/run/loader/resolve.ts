import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { NapiResolveOptions, ResolverFactory } from "oxc-resolver";
import { lazy } from "../../core/lazy";
import { relocated, type Tree } from "../versions/tree";
import { isInstalled, isTypeScript } from "./files";
import { LoadError } from "./load-error";
import type { Tsconfigs } from "./settings/tsconfigs";

export type Condition = "import" | "require";

export interface Resolved {
  /** A real path, or the name of one of Node's modules. */
  readonly file: string;
  /** Such as `?raw`. A file is loaded once for each query. */
  readonly query: string;
  /** Node's modules, native addons and golden-assay itself are loaded by Node, once. */
  readonly isNative: boolean;
}

const OWN_PACKAGE = /^golden-assay(\/|$)/;
const NODE_ENDINGS = [".js", ".json", ".node"];
const TYPESCRIPT_ENDINGS = [".ts", ".tsx", ".mts", ".cts"];
const JAVASCRIPT_ENDINGS = [".js", ".jsx", ".mjs", ".cjs"];

const SPELLINGS = {
  node: { extensions: NODE_ENDINGS },
  // TypeScript source wins over JavaScript beside it, which may be a stale build.
  source: {
    extensions: [...TYPESCRIPT_ENDINGS, ...JAVASCRIPT_ENDINGS, ".json", ".node"],
    extensionAlias: {
      ".js": [".ts", ".tsx", ".js"],
      ".jsx": [".tsx", ".jsx"],
      ".mjs": [".mts", ".mjs"],
      ".cjs": [".cts", ".cjs"],
    },
  },
  bundler: {
    extensions: [...JAVASCRIPT_ENDINGS, ".json", ...TYPESCRIPT_ENDINGS],
    mainFields: ["main", "module"],
  },
} satisfies Record<string, NapiResolveOptions>;

/** Finds what an import means: as Node or TypeScript would, and failing that, as a bundler would. */
export class Resolver {
  private readonly base = lazy(
    () => new (require("oxc-resolver") as typeof import("oxc-resolver")).ResolverFactory(),
  );
  private readonly factories = new Map<string, ResolverFactory>();

  constructor(
    private readonly tsconfigs: Tsconfigs,
    readonly tree: Tree,
  ) {}

  resolve(specifier: string, importer: string, condition: Condition): Resolved {
    if (isBuiltin(specifier)) return { file: specifier, query: "", isNative: true };
    if (OWN_PACKAGE.test(specifier)) return { file: require.resolve(specifier), query: "", isNative: true };
    const [, name = specifier, query = ""] = /^(.+?)(\?.*)$/s.exec(specifier) ?? [];
    const found = this.find(name, importer, condition) ?? this.borrow(name, importer, condition);
    if (found === undefined) {
      const code = condition === "import" ? "ERR_MODULE_NOT_FOUND" : "MODULE_NOT_FOUND";
      throw new LoadError(importer, `Cannot find module '${specifier}'`, code);
    }
    return { file: this.inOwnTree(found, specifier), query, isNative: found.endsWith(".node") };
  }

  /** The declaration file that TypeScript would read for an import. */
  declarationsOf(specifier: string, importer: string): string | undefined {
    const factory = this.factory("node", "import");
    const found = [...this.aliasesOf(specifier, importer), specifier].map(
      (name) => factory.resolveDtsSync(importer, name).path,
    );
    return found.find((file) => /\.d\.[cm]?ts$/.test(file ?? ""));
  }

  private find(specifier: string, importer: string, condition: Condition): string | undefined {
    const names = specifier.startsWith("file:")
      ? [fileURLToPath(specifier.replace(/#.*/, ""))]
      : [...this.aliasesOf(specifier, importer), specifier, ...decoded(specifier, condition)];
    for (const name of names) {
      const prefersSource = isTypeScript(importer) && (name.startsWith(".") || path.isAbsolute(name));
      for (const spelling of prefersSource
        ? (["source"] as const)
        : (["node", "bundler", "source"] as const)) {
        // A package may offer only the other condition.
        for (const each of [condition, condition === "import" ? "require" : "import"] as const) {
          const { path: file } = this.factory(spelling, each).sync(path.dirname(importer), name);
          if (file !== undefined) return fs.existsSync(file) ? file : file.replace(/#[^#]*$/, "");
        }
      }
    }
    return undefined;
  }

  private aliasesOf(specifier: string, importer: string): string[] {
    if (specifier.startsWith(".") || isInstalled(importer)) return [];
    return this.tsconfigs.governing(importer)?.matchPaths?.(specifier) ?? [];
  }

  /** A tree with no packages of its own uses those of the folder that the user is in. */
  private borrow(specifier: string, importer: string, condition: Condition): string | undefined {
    const { tree } = this;
    if (tree.lender === undefined || /^[.#]|^file:/.test(specifier) || path.isAbsolute(specifier))
      return undefined;
    const found = this.find(specifier, path.join(tree.lender, "index.js"), condition);
    return found !== undefined && (isInstalled(found) || relocated(tree, found) !== found)
      ? found
      : undefined;
  }

  /** A link or an absolute path may lead to the other tree's code, which would hide a difference. */
  private inOwnTree(file: string, specifier: string): string {
    if (isInstalled(file)) return file;
    const own = relocated(this.tree, file);
    if (own === file) return file;
    if (fs.existsSync(own)) return fs.realpathSync(own);
    throw new LoadError(
      own,
      `'${specifier}' leads to this file, which the tree lacks. If it must be built, use --build.`,
    );
  }

  private factory(spelling: keyof typeof SPELLINGS, condition: Condition): ResolverFactory {
    const key = `${spelling} ${condition}`;
    const conditionNames = ["node", "node-addons", "module-sync", condition];
    const factory =
      this.factories.get(key) ?? this.base().cloneWithOptions({ ...SPELLINGS[spelling], conditionNames });
    this.factories.set(key, factory);
    return factory;
  }
}

/** To Node, what an ES module imports is a URL. */
function decoded(specifier: string, condition: Condition): string[] {
  if (condition !== "import" || !/^\.\.?\/.*%[\da-f]{2}/i.test(specifier)) return [];
  return [(require("node:querystring") as typeof import("node:querystring")).unescape(specifier)];
}
