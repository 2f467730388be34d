// Node runs these in a thread of their own. Whoever imports a watched ES module gets a module that stands in front of it.
import { isBuiltin, type InitializeHook, type LoadHook, type ResolveHook } from "node:module";
import { fileURLToPath } from "node:url";
import { RECORDER, type Job } from "./job";

const [FRONT, START] = ["assay-front:", "assay-start:"];
let esExports: Job["esExports"] = {};

export const initialize: InitializeHook<Job["esExports"]> = (data) => {
  esExports = data;
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const { parentURL } = context;
  if (parentURL?.startsWith(FRONT)) return { url: specifier, shortCircuit: true };
  const found = await next(specifier, context);
  return parentURL !== undefined && Object.hasOwn(esExports, fileOf(found.url))
    ? { url: FRONT + found.url, format: "module" }
    : found;
};

export const load: LoadHook = (url, context, next) => {
  const prefix = [FRONT, START].find((each) => url.startsWith(each));
  if (prefix === undefined) return next(url, context);
  const real = url.slice(prefix.length);
  const watcher = `globalThis[Symbol.for(${JSON.stringify(RECORDER)})](${JSON.stringify(fileOf(real))})`;
  // A name that is not listed, such as a variable's, stays live through `export *`.
  const front = [
    `import ${JSON.stringify(START + real)};`,
    `import * as real from ${JSON.stringify(real)};`,
    `export * from ${JSON.stringify(real)};`,
    `const front = ${watcher}.finish(real);`,
    ...(esExports[fileOf(real)] ?? []).map(
      (name, at) =>
        `var name${at} = front[${JSON.stringify(name)}]; export { name${at} as ${JSON.stringify(name)} };`,
    ),
  ];
  return {
    format: "module",
    source: prefix === START ? `${watcher}.start();` : front.join("\n"),
    shortCircuit: true,
  };
};

function fileOf(url: string): string {
  return url.startsWith("file:") ? fileURLToPath(url) : isBuiltin(url) ? url.replace(/^node:/, "") : url;
}
