// Modules that contained code has written, and that are on no disk.
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Compiled } from "./compile/compiled";
import type { Condition, Resolved } from "./resolve";
import type { Sources } from "./sources";

const ENDINGS = ["", ".js", ".json", ".ts", "/index.js", "/index.json"];

/** The same sources, in which those files come first. Nothing of theirs is kept for the next input. */
export function withWrittenFiles(sources: Sources, textOf: (file: string) => string | undefined): Sources {
  const resolve = (specifier: string, importer: string, condition: Condition): Resolved => {
    const name = specifier.startsWith("file:") ? fileURLToPath(specifier) : specifier;
    const isPath = name.startsWith(".") || path.isAbsolute(name);
    const file = (isPath ? ENDINGS : [])
      .map((ending) => path.resolve(path.dirname(importer), name + ending))
      .find((each) => textOf(each) !== undefined);
    return file ? { file, query: "", isNative: false } : sources.resolve(specifier, importer, condition);
  };
  let latest: { key: string; compiled: Compiled } | undefined;
  const get = (resolved: Resolved): Compiled => {
    const text = textOf(resolved.file);
    if (text === undefined) return sources.get(resolved);
    const key = `${resolved.file}\0${text}`;
    if (latest?.key !== key) latest = { key, compiled: sources.compile(resolved.file, text) };
    return latest.compiled;
  };
  return Object.assign(Object.create(sources) as Sources, { resolve, get });
}
