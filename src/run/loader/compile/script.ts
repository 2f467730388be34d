import { applyEdits } from "../../../core/code/edits";
import { isInstalled } from "../files";
import { PLAIN_COMMONJS, wrap, type Compiled } from "./compiled";
import { parse } from "./parse";

// Types in comments spell `import(` too, and are not worth a parse.
const MAY_IMPORT = /^(?!\s*(?:\/?\*|\/\/)).*?(?<![\w$.])import\s*\(/m;

/** CommonJS runs as it is. A script that exports nothing also offers what it declares at its top. */
export function asScript(file: string, code: string, isStrict: boolean): Compiled {
  const opening = `function () { ${isStrict ? '"use strict";' : ""}`;
  const asItIs = { ...PLAIN_COMMONJS, ...wrap(file, code, opening) };
  const mayBeScript = !isInstalled(file) && !/^[^/*\n]*\b(?:module\.exports|exports\.\w+) *=/m.test(code);
  if (!mayBeScript && !(code.includes("import") && MAY_IMPORT.test(code))) return asItIs;

  const { variables, importEdits, freeNames } = parse(code, "script");
  const edited = applyEdits(code, importEdits);
  if (!mayBeScript || freeNames.has("module") || freeNames.has("exports"))
    return { ...asItIs, ...wrap(file, edited, opening) };
  const accessors = variables.map(({ name }) => `["${name}", () => ${name}, (__value) => ${name} = __value]`);
  return {
    ...asItIs,
    ...wrap(file, `${edited}\n;__assay.offer([${accessors.join()}]);`, opening),
    isScript: true,
  };
}
