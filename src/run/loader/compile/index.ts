import { PROBE } from "../../../core/code/regions";
import { fieldOf, messageOf } from "../../../core/errors";
import { isTypeScript } from "../files";
import { LoadError, placeIn } from "../load-error";
import type { Resolver } from "../resolve";
import type { Dialect } from "../settings/dialect";
import { asCommonJs } from "./commonjs";
import { PLAIN_COMMONJS, wrap, type Compiled } from "./compiled";
import { usesAmbientConstEnum } from "./const-enums";
import { asEsModule } from "./es-module";
import { hasModuleSyntax, moduleSyntaxOf } from "./module-syntax";
import { parse, type Parsed } from "./parse";
import { asScript } from "./script";
import { stripTypes, type JavaScript } from "./strip-types";
import { compileWithTypeScript } from "./typescript";

const DECORATOR = /^\s*(?:export\s+)?@[\w$]|[(,{;]\s*@[\w$]+\(/m;
const IMPORT_ASSERTION = /(?<=\bfrom\s*["'][^"'\n]+["']\s*)assert(?=\s*\{)/g;

/** Tries the cheapest way first: as it is, then without its types, and then through TypeScript. */
export function compile(file: string, text: string, dialect: Dialect, resolver: Resolver): Compiled {
  if (file.endsWith(".json")) return asJson(file, text);
  const source = text.includes("assert") ? text.replace(IMPORT_ASSERTION, "with  ") : text;
  const asItIs = isTypeScript(file)
    ? undefined
    : unlessSyntaxError(() => fromJavaScript(file, { code: source }, dialect));
  if (asItIs !== undefined) return asItIs;

  // JavaScript that Node cannot run was written for a bundler.
  const tooled: Dialect = isTypeScript(file) ? dialect : { ...dialect, modules: "bundler" };
  const { tsconfig, isForEs5 } = dialect;
  const stripped = stripTypes(file, source, tooled);
  const parsed = stripped && unlessSyntaxError(() => parseEither(stripped.code));
  const needsTypes =
    tsconfig !== undefined &&
    isTypeScript(file) &&
    (parsed
      ? usesAmbientConstEnum(file, parsed, tsconfig, resolver)
      : tsconfig.options.emitDecoratorMetadata === true && DECORATOR.test(source));
  const quick =
    parsed && !needsTypes && !isForEs5
      ? unlessSyntaxError(() => fromJavaScript(file, stripped, tooled, parsed))
      : undefined;
  if (quick !== undefined) return quick;

  const compiled = compileWithTypeScript(file, source, tooled, needsTypes, resolver.tree);
  try {
    return fromJavaScript(file, compiled, tooled);
  } catch (error) {
    const { pos } = error as { pos?: number };
    throw new LoadError(
      pos === undefined || isTypeScript(file) ? file : placeIn(file, source, pos),
      messageOf(error),
    );
  }
}

function fromJavaScript(
  file: string,
  { code, sourceMap }: JavaScript,
  dialect: Dialect,
  known?: Parsed,
): Compiled {
  const isStrict = dialect.isAlwaysStrict || file.endsWith(".mjs");
  const script =
    known && hasModuleSyntax(known) ? undefined : unlessSyntaxError(() => asScript(file, code, isStrict));
  const dynamicCondition = dialect.requiresDynamically ? "require" : "import";
  if (script !== undefined) return { ...script, sourceMap, dynamicCondition };

  const parsed = known ?? parse(code, "module");
  const syntax = moduleSyntaxOf(
    parsed,
    isTypeScript(file) && !dialect.tsconfig?.options.verbatimModuleSyntax,
  );
  const assignsExports = ["module", "exports"].some(
    (name) => parsed.freeNames.has(name) && !parsed.testedNames.has(name),
  );
  const isCommonJs =
    dialect.modules === "commonjs" || (assignsExports && syntax.exports.size + syntax.stars.length === 0);
  if (isCommonJs && !parsed.hasTopLevelAwait)
    return { ...asCommonJs(file, parsed, syntax, dialect), sourceMap };
  const needsBundler =
    dialect.isGuess &&
    syntax.requests.some(({ specifier }) => /^\.(?!.*\.(?:[cm]?js|json)(?:\?|$))/.test(specifier));
  const format = dialect.modules === "node" && !needsBundler ? "node" : "bundler";
  return { ...asEsModule(file, parsed, syntax, format), sourceMap };
}

/** A file that is not JSON throws when it is required, as code may expect. A traced one starts with a probe. */
function asJson(file: string, text: string): Compiled {
  const probe = new RegExp(String.raw`^\s*${PROBE}\(\d+\);`).exec(text)?.[0] ?? "";
  const json = JSON.stringify(text.slice(probe.length));
  return { ...PLAIN_COMMONJS, ...wrap(file, `${probe} module.exports = JSON.parse(${json});`), code: "" };
}

function parseEither(code: string): Parsed {
  return unlessSyntaxError(() => parse(code, "module")) ?? parse(code, "script");
}

function unlessSyntaxError<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch (error) {
    if (fieldOf(error, "name") === "SyntaxError") return undefined;
    throw error;
  }
}
