// Parsing a file of examples again for each one made 2,000 of them take 12 times as long as 200.
import path from "node:path";
import type { Condition, Resolved } from "./resolve";
import type { Sources } from "./sources";

const IMPORT =
  /\bimport (\w+) from ["'](\.[^"']*\.json)["']|\bconst (\w+) = require\(["'](\.[^"']*\.json)["']\)/g;
const IN_PLACE = /\bexamples:\s*(require\(["']\.[^"']*\.json["']\))(?=\s*[,}])/;

/** The JSON import, if any, that a cases file uses only as its `examples`. Running an input has no need of it. */
export function exampleDataIn(text: string): string | undefined {
  // One that is required in place reads like one that has a name.
  const inPlace = IN_PLACE.exec(text)?.[1];
  const source = inPlace ? `const __data = ${inPlace};${text.replace(inPlace, "__data")}` : text;
  return Array.from(source.matchAll(IMPORT)).flatMap(([statement, ...groups]) => {
    const [name = "", specifier] = groups.filter(Boolean);
    const field = new RegExp(
      String.raw`(?<=[{,]\s*)${name === "examples" ? "" : "examples:\\s*"}${name}(?=\s*[,}])`,
    );
    const others = source.replace(statement, "");
    const mayBeRead = new RegExp(String.raw`\b(?:${name}|examples|this|eval)\b`).test(
      others.replace(field, ""),
    );
    const isInDefinition =
      /(?:export default|module\.exports =) (?:cases\()?\{/.test(others) && field.test(others);
    return isInDefinition && !mayBeRead && specifier && !others.includes(specifier) ? specifier : [];
  })[0];
}

/** The same sources, except that the cases file, and it alone, finds that data empty. */
export function withoutExampleData(sources: Sources, casesFile: string, data: string): Sources {
  const empty = path.resolve(path.dirname(casesFile), `${data}.unread.json`);
  sources.borrow(empty, "{}");
  return Object.assign(Object.create(sources) as Sources, {
    resolve: (specifier: string, importer: string, condition: Condition): Resolved =>
      importer === casesFile && specifier === data
        ? { file: empty, query: "", isNative: false }
        : sources.resolve(specifier, importer, condition),
    get: (resolved: Resolved) => sources.get(resolved),
  });
}
