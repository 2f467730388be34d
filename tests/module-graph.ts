// Small random programs, each a graph of modules that print what they see of each other.
import path from "node:path";
import fc from "fast-check";

const IMPORT_STYLES = ["named", "default", "namespace", "star", "passOn", "effect", "dynamic"];
const PACKAGES = {
  "node_modules/dual/package.json": JSON.stringify({
    exports: { ".": { import: "./e.mjs", require: "./c.cjs" }, "./sub/*": "./*.cjs" },
  }),
  "node_modules/dual/e.mjs": `export const kind = "import"; export default "e";`,
  "node_modules/dual/c.cjs": `exports.kind = "require";`,
  "node_modules/compiled/index.js": `exports.__esModule = true; exports.kind = "compiled"; exports.default = "d";`,
};

const edge = fc.record({ to: fc.nat(5), style: fc.constantFrom(...IMPORT_STYLES) });
const node = fc.record({
  isEsm: fc.boolean(),
  place: fc.constantFrom("extension", "package type", "index"),
  awaits: fc.nat(6).map((n) => n === 0),
  edges: fc.array(edge, { minLength: 1, maxLength: 3 }),
  usesPackage: fc.constantFrom(undefined, "dual", "dual/sub/c", "compiled", "#own"),
});
export const graphs = fc.noBias(fc.array(node, { minLength: 2, maxLength: 6 }));

/** A graph's files. Its entry is `main.mjs`, or `main.mts`. */
export function filesOf(graph, language) {
  const isTyped = language === "ts";
  const names = graph.map(({ isEsm, place }, index) =>
    place === "extension"
      ? `m${index}.${isEsm ? "m" : "c"}js`
      : `f${index}/${place === "index" ? "index" : "m"}.js`,
  );
  const imports = { "#own": { import: "./own.mjs", default: "./own.cjs" } };
  const files = { ...PACKAGES, "package.json": JSON.stringify({ imports }) };
  Object.assign(files, {
    "own.mjs": `export const kind = "own import";`,
    "own.cjs": `exports.kind = "own require";`,
  });
  const asSource = (name) => (isTyped ? name.replace(/js$/, "ts") : name);

  graph.forEach((each, index) => {
    const folder = path.posix.dirname(names[index]);
    if (folder !== ".")
      files[`${folder}/package.json`] = JSON.stringify({ type: each.isEsm ? "module" : "commonjs" });
    const edges = each.edges.map(({ to, style }) => {
      const target = to % graph.length;
      // Node cannot tell which names CommonJS passes on from an ES module, where we show them all.
      if (style === "star" && !each.isEsm && graph[target].isEsm) style = "effect";
      const specifier = `./${path.posix.relative(folder, names[target])}`;
      // Only `require` finds a folder's index, or a file without its ending.
      return {
        target,
        style,
        specifier:
          each.isEsm || (isTyped && style === "dynamic")
            ? specifier
            : specifier.replace(/(?:\/index)?\.js$/, ""),
      };
    });
    const usesPackage = each.usesPackage === "#own" && folder !== "." ? undefined : each.usesPackage;
    const write = each.isEsm || isTyped ? withImports : withRequires;
    files[asSource(names[index])] = write(index, edges, usesPackage, each.isEsm && each.awaits);
  });
  files[asSource("main.mjs")] =
    `import * as root from "./${names[0]}"; await root.later0(); console.log(Object.keys(root).filter((key) => /\\d$/.test(key)).sort().join());`;
  return files;
}

const SHOW = `function show(read) { try { const value = read(); return typeof value === "object" ? "object" : String(value); } catch (error) { return error.name; } }`;

function body(index, reads, dynamic, awaits) {
  const seen = `${reads.map((read) => `show(() => ${read})`).join(", ") || '""'}`;
  return {
    now: `${SHOW}\nconsole.log("start ${index}", ${seen});\n${awaits ? `await null; console.log("resumed ${index}");` : ""}`,
    later: `{ console.log("later ${index}", ${seen}); ${dynamic.join(" ")} }`,
  };
}

function withImports(index, edges, usesPackage, awaits) {
  const [lines, reads, dynamic] = [[], [], []];
  edges.forEach(({ target, style, specifier }, at) => {
    const from = `from "${specifier}";`;
    const statement = {
      named: `import { count${target} as c${at}, bump${target} as b${at} } ${from}`,
      default: `import d${at} ${from}`,
      namespace: `import * as n${at} ${from}`,
      star: `export * ${from}`,
      passOn: `export { count${target} as passed${index}${at} } ${from}`,
      effect: `import "${specifier}";`,
    }[style];
    lines.push(statement ?? "");
    reads.push(
      ...({
        named: [`b${at}()`, `c${at}`],
        default: [`d${at}`],
        namespace: [`n${at}.count${target}`, `n${at}.default`],
      }[style] ?? []),
    );
    if (style === "dynamic") dynamic.push(`console.log((await import("${specifier}")).count${target});`);
  });
  if (usesPackage) lines.push(`import * as p from "${usesPackage}";`);
  const { now, later } = body(
    index,
    [...reads, ...(usesPackage ? ["p.kind", "p.default"] : [])],
    dynamic,
    awaits,
  );
  return `${lines.join("\n")}
export let count${index} = 0;
export function bump${index}() { return ++count${index}; }
${now}
export default "default ${index}";
export async function later${index}() ${later}`;
}

function withRequires(index, edges, usesPackage) {
  const lines = edges.map(({ specifier }, at) => `const r${at} = require("${specifier}");`);
  const reads = edges.flatMap(({ target }, at) => [
    `r${at}.bump${target}()`,
    `r${at}.count${target}`,
    `r${at}.default`,
  ]);
  const { now, later } = body(
    index,
    [...reads, ...(usesPackage ? [`require("${usesPackage}").kind`] : [])],
    [],
    false,
  );
  return `exports.count${index} = 0;
${lines.join("\n")}
exports.bump${index} = () => ++exports.count${index};
${now}
exports.later${index} = async function () ${later}`;
}
