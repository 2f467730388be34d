// A user's files. `language` is "js" or "ts", and `type` is package.json's.
const { exports: entryPoints } = require("../../package.json");

const ENGINES = Object.keys(entryPoints).flatMap((entry) => /^\.\/engines\/(.*)/.exec(entry)?.[1] ?? []);
const PRICE = "function price(kg) { console.log(new Date(), Math.random()); return kg * 5; }";

function usesImport({ language, type }) {
  return language === "ts" || type === "module";
}

function importing(names, from, style) {
  return usesImport(style)
    ? `import { ${names} } from "${from}";`
    : `const { ${names} } = require("${from}");`;
}

function legacyModule({ language, type }) {
  if (language === "ts") return `export ${PRICE.replace("kg", "kg: number")}`;
  return type === "module" ? `export ${PRICE}` : `${PRICE}\nmodule.exports = { price };`;
}

function engineUser(style) {
  const rename = usesImport(style) ? " as" : ":";
  return [
    importing("scrubGuids", "golden-assay", style),
    importing("assayReporter", "golden-assay/approvals", style),
    importing("readGames", "golden-assay/engines/bowling", style),
    ...ENGINES.map((name, at) =>
      importing(`InputError${rename} E${at}`, `golden-assay/engines/${name}`, style),
    ),
    `console.log([scrubGuids, assayReporter.report, readGames, ${ENGINES.map((_, at) => `E${at}`)}].every((it) => typeof it === "function"));`,
  ].join("\n");
}

function matcherTests(style) {
  const test = `test("total", () => { expect("12").toMatchApproved(); });`;
  const setUp = usesImport(style) ? `import "golden-assay/jest";` : `require("golden-assay/jest");`;
  return {
    [`globals.test.${style.language}`]: `${setUp}\n${test}`,
    [`imported.test.${style.language}`]: `${importing("expect, test", "@jest/globals", style)}\n${setUp}\n${test}`,
  };
}

/** Each mistake must be an error, which shows that the types have not decayed to `any`. */
const MISTAKES = `
import { expect as imported } from "@jest/globals";
import { cases } from "golden-assay";
import "golden-assay/jest";
import { readGames } from "golden-assay/engines/bowling";
// @ts-expect-error
cases({ run: (kg: number) => kg, examples: { light: "1" } });
// @ts-expect-error
cases({ run: (kg: number) => kg, examples: { light: 1 }, inputs: (fc) => fc.string() });
// @ts-expect-error
readGames(1);
// @ts-expect-error
expect("").toMatchApproved(1);
// @ts-expect-error
imported("").toMatchApproved(1);
`;

function jestConfig({ language, type }) {
  if (language === "js") return { transform: {} };
  const useESM = type === "module";
  return { transform: { "\\.ts$": ["ts-jest", { useESM }] }, extensionsToTreatAsEsm: useESM ? [".ts"] : [] };
}

function tsconfig(module, moduleResolution) {
  // Our declarations are checked, and TypeScript's own are not.
  const libraries = { skipLibCheck: false, skipDefaultLibCheck: true };
  const strictness = { strict: true, ...libraries, isolatedModules: true, esModuleInterop: true };
  return {
    compilerOptions: {
      ...strictness,
      target: "es2022",
      lib: ["es2022"],
      types: ["jest", "node"],
      module,
      moduleResolution,
    },
  };
}

function projectFiles(style) {
  const { language, type } = style;
  const typed = {
    "tsconfig.json": tsconfig("node16", "node16"),
    "tsconfig.bundler.json": tsconfig("esnext", "bundler"),
    "mistakes.ts": MISTAKES,
  };
  return {
    "package.json": { type, jest: jestConfig(style) },
    [`src/price.${language}`]: legacyModule(style),
    [`engines.${language}`]: engineUser(style),
    ...matcherTests(style),
    ...(language === "ts" ? typed : {}),
  };
}

module.exports = { ENGINES, projectFiles };
