// The cheapest TypeScript program that can tell the types in some files.
import path from "node:path";
import ts from "typescript";
import type { Code } from "../../core/code/syntax";

/** Bundler resolution takes imports with no extension, and `.js` for `.ts`. */
const OPTIONS: ts.CompilerOptions = {
  target: ts.ScriptTarget.ES2022,
  lib: ["lib.es2022.d.ts"],
  types: [],
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  // Two versions of a script would otherwise share their top-level names.
  moduleDetection: ts.ModuleDetectionKind.Force,
  jsx: ts.JsxEmit.Preserve,
  allowJs: true,
  experimentalDecorators: true,
  strict: false,
  strictNullChecks: true,
  skipLibCheck: true,
  noEmit: true,
};
/** These are large, and a package's types may ask for them. */
const BROWSER_LIBRARY = /\/lib\.(?:dom|webworker)\b[^/]*$/;

const parsedByFile = new Map<string, ts.SourceFile>();

export function programOf(files: readonly Code[]): ts.Program {
  const sources = new Map(files.map(({ file, source }) => [path.resolve(file), source]));
  const host = ts.createCompilerHost(OPTIONS);
  const resolve = resolverFor([...sources.keys()]);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeInfo;
  host.resolveModuleNameLiterals = (names, from) => names.map(({ text }) => resolve(text, from));
  host.getSourceFile = (file, options) => {
    if (BROWSER_LIBRARY.test(file)) return undefined;
    const text = sources.get(path.resolve(file)) ?? ts.sys.readFile(file);
    if (text === undefined) return undefined;
    if (parsedByFile.get(file)?.text !== text)
      parsedByFile.set(file, ts.createSourceFile(file, text, options));
    return parsedByFile.get(file);
  };
  return ts.createProgram([...sources.keys()], OPTIONS, host);
}

/** The files may come from two versions of a project, so each follows the tsconfig.json that is nearest to it. */
function resolverFor(
  files: readonly string[],
): (name: string, from: string) => ts.ResolvedModuleWithFailedLookupLocations {
  const settings = new Map<string | undefined, [ts.CompilerOptions, ts.ModuleResolutionCache]>();
  const manifests = new Set(files.flatMap((file) => nearest("package.json", file) ?? []));
  const resolve = (name: string, from: string): ts.ResolvedModuleWithFailedLookupLocations => {
    const config = from.includes("/node_modules/") ? undefined : nearest("tsconfig.json", from);
    let known = settings.get(config);
    if (!known) {
      const options = { ...OPTIONS, ...(config === undefined ? {} : aliasesIn(config)) };
      known = [options, ts.createModuleResolutionCache(process.cwd(), (file) => file, options)];
      settings.set(config, known);
    }
    return ts.resolveModuleName(name, from, known[0], ts.sys, known[1]);
  };
  return (name, from) => {
    const own = resolve(name, from);
    if (own.resolvedModule || name.startsWith(".")) return own;
    // A copy of an old revision has no packages, and borrows those of the working tree.
    const borrowed = [...manifests].map((manifest) => resolve(name, manifest));
    return borrowed.find(({ resolvedModule }) => resolvedModule?.isExternalLibraryImport) ?? own;
  };
}

function nearest(name: string, file: string): string | undefined {
  const folder = path.dirname(file).replaceAll(path.sep, "/");
  return ts.findConfigFile(folder, (each) => ts.sys.fileExists(each), name);
}

/** Whether a file's own settings make its types say where `null` can come. */
export function declaresNulls(file: string): boolean {
  const config = nearest("tsconfig.json", file);
  const { strict = false, strictNullChecks = strict } = config === undefined ? {} : optionsIn(config);
  return strictNullChecks;
}

function optionsIn(config: string): ts.CompilerOptions {
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic: () => undefined };
  return ts.getParsedCommandLineOfConfigFile(config, undefined, host)?.options ?? {};
}

function aliasesIn(config: string): ts.CompilerOptions {
  const options = optionsIn(config);
  return Object.fromEntries(["paths", "baseUrl", "pathsBasePath"].map((key) => [key, options[key]]));
}
