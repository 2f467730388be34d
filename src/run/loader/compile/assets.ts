// Stand-ins for the files that only a bundler can import. Each is the text of an ES module.
import fs from "node:fs";
import path from "node:path";
import { relativeName } from "../../../core/paths";
import { readSource } from "../files";
import type { Resolved } from "../resolve";

const STYLES = /\.(?:css|scss|sass|less|styl|stylus|pcss)$/i;
const MEDIA =
  /\.(?:a?png|jpe?g|gif|svg|ico|webp|avif|bmp|woff2?|eot|[ot]tf|mp[34]|webm|ogg|wav|flac|aac|m4a|mov|vtt|pdf|txt|webmanifest)$/i;
const TEXTS = /\.(?:html?|md)$/i;
const COMMENTS_AND_VALUES = /\/\*[^]*?\*\/|url\([^)]*\)|"[^"\n]*"|'[^'\n]*'/g;

export function isAsset({ file, query }: Pick<Resolved, "file" | "query">): boolean {
  return [STYLES, MEDIA, TEXTS].some((kind) => kind.test(file)) || /^\?(?:raw|url|inline)$/.test(query);
}

export function standInFor({ file, query }: Resolved, root: string): string {
  if (/^\?(?:raw|inline)$/.test(query) || (TEXTS.test(file) && query === ""))
    return giving(JSON.stringify(readSource(file)));
  // React draws a string as the element of that name.
  if (query === "?react") return giving('"svg"');
  if (STYLES.test(file) && query !== "?url") return stylesIn(file);
  const component = path.extname(file) === ".svg" ? 'export const ReactComponent = "svg";' : "";
  return giving(JSON.stringify(`/${relativeName(root, file)}`)) + component;
}

/** Each class maps to its own name, and one that the file lacks to nothing. */
function stylesIn(file: string): string {
  const rules = fs.readFileSync(file, "utf8").replace(COMMENTS_AND_VALUES, "");
  const names = [...new Set(rules.match(/(?<=\.|@keyframes\s+)-?[A-Za-z_][\w-]*/g))].filter(
    (name) => name !== "default",
  );
  const table = JSON.stringify(Object.fromEntries(names.map((name) => [name, name])));
  const named = names.map(
    (name, index) => `const class${index} = "${name}"; export { class${index} as "${name}" };`,
  );
  // A preprocessor may build names that its source does not spell out.
  const anyName = `new Proxy(${table}, { get: (table, name) => typeof name === "string" && !/^(then|__esModule)$/.test(name) ? (table[name] ?? name) : undefined })`;
  return giving(file.endsWith(".css") ? table : anyName) + named.join("");
}

function giving(expression: string): string {
  return `const value = ${expression}; export { value as default, value as "module.exports" };`;
}
