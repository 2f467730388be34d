// The project's own compiler, for what cannot be compiled without it. Loading it takes longer than a whole check.
import fs from "node:fs";
import path from "node:path";
import type TypeScript from "typescript";
import type { Tree } from "../../versions/tree";
import { isTypeScript, readSource, requireTool } from "../files";
import { LoadError, placeIn } from "../load-error";
import type { Dialect } from "../settings/dialect";
import { usesClassicJsx, type JavaScript } from "./strip-types";

type Compiler = typeof TypeScript;

/** Each tsconfig's files, with their types known. */
const projects = new Map<string, TypeScript.LanguageService>();
/** The latest text of each file that may differ from the disk's. A new version makes the compiler analyse the project again. */
const texts = new Map<string, { text: string; version: number }>();

/** With `needsTypes`, the output depends on other files, as decorator metadata and ambient const enums do. */
export function compileWithTypeScript(
  file: string,
  source: string,
  dialect: Dialect,
  needsTypes: boolean,
  tree: Tree,
): JavaScript {
  const ts = compilerFor(file, tree);
  const { options, fileNames } = configOf(ts, dialect);
  if (needsTypes && dialect.tsconfig) {
    const project = projects.get(dialect.tsconfig.file) ?? typedProject(ts, options, fileNames);
    projects.set(dialect.tsconfig.file, project);
    return emit(project, file, source);
  }
  const jsx = usesClassicJsx(source, dialect.tsconfig?.options ?? {})
    ? ts.JsxEmit.React
    : ts.JsxEmit.ReactJSX;
  const {
    outputText,
    sourceMapText,
    diagnostics = [],
  } = ts.transpileModule(source, {
    fileName: isTypeScript(file) ? file.replace(/\.[cm]ts$/, ".ts") : `${file}.jsx`,
    compilerOptions: { ...options, jsx, allowJs: true },
    reportDiagnostics: true,
  });
  const error = diagnostics.find(({ start }) => start !== undefined);
  if (error)
    throw new LoadError(
      placeIn(file, source, error.start ?? 0),
      ts.flattenDiagnosticMessageText(error.messageText, " "),
    );
  return { code: outputText, sourceMap: () => sourceMapText };
}

/** TypeScript 7 has no API for this. */
function compilerFor(file: string, tree: Tree): Compiler {
  const own = requireTool("typescript", file, tree) as Partial<Compiler> | undefined;
  return own?.createLanguageService ? (own as Compiler) : (require("typescript") as Compiler);
}

/** The project's settings, but with one output for each file, whose imports and exports are left to us. */
function configOf(
  ts: Compiler,
  { tsconfig, isForEs5, definesFields }: Dialect,
): Pick<TypeScript.ParsedCommandLine, "options" | "fileNames"> {
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => undefined };
  const { options = {}, fileNames = [] } =
    (tsconfig && ts.getParsedCommandLineOfConfigFile(tsconfig.file, {}, host)) ?? {};
  const { ModuleKind, ModuleResolutionKind, ScriptTarget, JsxEmit } = ts;
  const overrides: TypeScript.CompilerOptions = {
    target: isForEs5
      ? 1
      : Math.min(
          Math.max(options.target ?? ScriptTarget.ESNext, ScriptTarget.ES2017),
          ScriptTarget.ES2022 ?? ScriptTarget.ESNext,
        ),
    useDefineForClassFields: definesFields,
    // Before 5.4, only CommonJS output keeps `import x = require(…)`.
    module: ModuleKind.Preserve ?? ModuleKind.CommonJS,
    moduleResolution: ModuleKind.Preserve ? ModuleResolutionKind.Bundler : options.moduleResolution,
    jsx: options.jsx === JsxEmit.React ? JsxEmit.React : JsxEmit.ReactJSX,
    sourceMap: true,
    inlineSourceMap: false,
    noEmit: false,
    noEmitOnError: false,
    noCheck: true,
    outFile: undefined,
    declaration: false,
    declarationMap: false,
    emitDeclarationOnly: false,
    composite: false,
    incremental: false,
    preserveConstEnums: true,
    rewriteRelativeImportExtensions: false,
  };
  return { options: { ...options, ...overrides }, fileNames };
}

function typedProject(
  ts: Compiler,
  options: TypeScript.CompilerOptions,
  fileNames: readonly string[],
): TypeScript.LanguageService {
  const roots = (): string[] => [...new Set([...fileNames, ...texts.keys()])];
  const edits = (): number => [...texts.values()].reduce((sum, { version }) => sum + version, 0);
  return ts.createLanguageService({
    ...ts.sys,
    // Without it, the compiler looks at every file again for each that it emits.
    getProjectVersion: () => `${roots().length} ${edits()}`,
    useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
    getCompilationSettings: () => options,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: roots,
    getScriptVersion: (name) => String(texts.get(name)?.version ?? 0),
    getScriptSnapshot: (name) =>
      texts.has(name) || fs.existsSync(name)
        ? ts.ScriptSnapshot.fromString(texts.get(name)?.text ?? readSource(name))
        : undefined,
  });
}

/** Files that are noted together before any is compiled cost one analysis. Gives the compiler's name for the file. */
export function noteText(file: string, text: string): string {
  const name = file.replaceAll(path.sep, "/");
  const known = texts.get(name) ?? { text: fs.existsSync(file) ? readSource(file) : "", version: 0 };
  texts.set(name, { text, version: known.version + Number(known.text !== text) });
  return name;
}

function emit(service: TypeScript.LanguageService, file: string, text: string): JavaScript {
  const name = noteText(file, text);
  const [error] = service.getSyntacticDiagnostics(name);
  if (error)
    throw new LoadError(
      placeIn(file, text, error.start),
      typeof error.messageText === "string" ? error.messageText : error.messageText.messageText,
    );
  const { outputFiles } = service.getEmitOutput(name);
  const code = outputFiles.find((output) => !output.name.endsWith(".map"))?.text;
  if (code === undefined) throw new LoadError(file, "TypeScript gave no output for it");
  return { code, sourceMap: () => outputFiles.find((output) => output.name.endsWith(".map"))?.text };
}

/** Types that were read from disk may have changed. Returns whether any had been. */
export function forgetTypes(): boolean {
  const hadTypes = projects.size > 0;
  projects.clear();
  texts.clear();
  return hadTypes;
}
