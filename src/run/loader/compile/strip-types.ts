import type * as Oxc from "oxc-transform" with { "resolution-mode": "import" };
import { lazy } from "../../../core/lazy";
import { isTypeScript } from "../files";
import { LoadError, placeIn } from "../load-error";
import type { Dialect } from "../settings/dialect";

const oxc = lazy(() => require("oxc-transform") as typeof Oxc);

/** Plain JavaScript, still with its `import` and `export`. */
export interface JavaScript {
  readonly code: string;
  readonly sourceMap?: () => string | undefined;
}

/** Takes out types and JSX, one file at a time. Undefined if the result might not behave as TypeScript's does. */
export function stripTypes(
  file: string,
  source: string,
  { tsconfig, definesFields }: Dialect,
): JavaScript | undefined {
  const { verbatimModuleSyntax, jsxFactory, jsxFragmentFactory } = tsconfig?.options ?? {};
  const options: Oxc.TransformOptions = {
    lang: isTypeScript(file) ? (file.endsWith("x") ? "tsx" : "ts") : "jsx",
    sourceType: "unambiguous",
    assumptions: { setPublicClassFields: !definesFields },
    typescript: {
      removeClassFieldsWithoutInitializer: !definesFields,
      onlyRemoveTypeImports: verbatimModuleSyntax,
      jsxPragma: jsxFactory,
      jsxPragmaFrag: jsxFragmentFactory,
    },
    // This makes any decorator need a helper. Otherwise one on a field is dropped with the field, unseen.
    decorator: { legacy: true },
    jsx: jsxFor(source, tsconfig?.options ?? {}),
  };
  const { code, errors, helpersUsed } = oxc().transformSync(file, source, options);
  const [error] = errors;
  // With no code, the text could not even be parsed.
  if (error !== undefined && code === "") {
    const offset = Buffer.from(source).toString("utf8", 0, error.labels[0]?.start ?? 0).length;
    throw new LoadError(placeIn(file, source, offset), error.message);
  }
  if (errors.length + Object.keys(helpersUsed).length > 0) return undefined;
  return {
    code,
    sourceMap: () => JSON.stringify(oxc().transformSync(file, source, { ...options, sourcemap: true }).map),
  };
}

/** Where the config leaves JSX to another tool, a file that has `React` in scope gets the classic form. */
export function usesClassicJsx(
  source: string,
  { jsx, jsxFactory }: NonNullable<Dialect["tsconfig"]>["options"],
): boolean {
  if (jsx?.startsWith("react-jsx")) return false;
  return (
    jsx === "react" ||
    jsxFactory !== undefined ||
    /@jsx\s|\b(?:import|as|const|let|var)\s+React\b/.test(source)
  );
}

function jsxFor(source: string, options: NonNullable<Dialect["tsconfig"]>["options"]): Oxc.JsxOptions {
  return usesClassicJsx(source, options)
    ? { runtime: "classic", pure: false, pragma: options.jsxFactory, pragmaFrag: options.jsxFragmentFactory }
    : { runtime: "automatic", pure: false, importSource: options.jsxImportSource };
}
