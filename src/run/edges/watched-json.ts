// A search learns which fields the code looks for in a script's records. This keeps that going where one travels as JSON.
import { types } from "node:util";
import { isObject } from "../../core/print/reflection";
import { Patches } from "../sandbox/patches";
import type { Scene } from "./edge";

/** Returns the way back. */
export function watchJson({ clues }: Scene): () => void {
  if (clues === undefined) return () => undefined;
  const [patches, sources] = [new Patches(), new Map<unknown, unknown>()];
  patches.wrap(JSON, "stringify", (stringify) => (...parameters) => {
    const text = stringify(...parameters);
    if (!sources.has(text)) sources.set(text, parameters[0]);
    return text;
  });
  patches.wrap(
    JSON,
    "parse",
    (parse) =>
      (...parameters) =>
        watchedLike(sources.get(parameters[0]), parse(...parameters)),
  );
  patches.apply();
  return () => patches.revert();
}

function watchedLike(source: unknown, copy: unknown): unknown {
  if (!isObject(copy) || !isObject(source) || !(Array.isArray(source) || types.isProxy(source))) return copy;
  for (const key of Object.keys(copy)) copy[key] = watchedLike(source[key], copy[key]);
  if (Array.isArray(copy)) return copy;
  return new Proxy(copy, {
    get(target, key, receiver): unknown {
      if (!(key in target)) Reflect.get(source, key);
      return Reflect.get(target, key, receiver);
    },
  });
}
