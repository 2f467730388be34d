// How code shows that it takes a value for a string, a number or a list. A spy is a poor stand-in for those: it would
// tell `forEach` from a loop, which no list does.
import { types } from "node:util";
import { replyIn } from "../../core/script/replies";
import { partsOf, type Field, type Script } from "../../core/script/script";

const ONLY_OF_DATA =
  /^(?:split|substr(?:ing)?|slice|char(?:Code)?At|codePointAt|trim\w*|to(?:Locale)?(?:Lower|Upper)Case|(?:starts|ends)With|pad(?:Start|End)|(?:i|lastI)ndexOf|includes|concat|localeCompare|toFixed)$/;
const WALKS_A_LIST =
  /^(?:map|flatMap|forEach|filter|find(?:Last)?(?:Index)?|reduce(?:Right)?|some|every|sort)$/;

/** The spy of this name is a field or a result of another. */
export function isInner(name: string): boolean {
  return /[.[(]/.test(name);
}

export function isFieldOfData(key: string | symbol): boolean {
  return key === Symbol.iterator || (typeof key === "string" && /^(?:length|\d+)$/.test(key));
}

/** `use` is a call such as `name.trim()`, or a field. */
export function kindShownBy(use: string): "string" | "list" {
  const method = /(\w+)\(\)$/.exec(use)?.[1];
  return method === undefined || method === "join" || WALKS_A_LIST.test(method) ? "list" : "string";
}

/** A database has a `find` and a `join` too, but takes other arguments for them. */
export function isCallOnData(method: string, [first, ...others]: readonly unknown[]): boolean {
  if (WALKS_A_LIST.test(method)) return typeof first === "function";
  if (/^match(?:All)?$/.test(method)) return types.isRegExp(first);
  if (/^replace(?:All)?$/.test(method))
    return types.isRegExp(first) || (typeof first === "string" && typeof others[0] === "string");
  if (method === "join")
    return (
      others.length === 0 && typeof first !== "object" && !/\w/.test(typeof first === "string" ? first : "")
    );
  return ONLY_OF_DATA.test(method);
}

/** The fields that a script gives and that could be called. `{ forEach: () => 1 }` only mimics a list. */
export function methodsIn(script: Script): string[] {
  const inRecords = partsOf(script).flatMap((part) => (part.kind === "record" ? part.fields : []));
  const replied = script
    .flatMap((step) => replyIn(step) ?? [])
    .map(({ name, value }): Field => [name.replace(/.*\./, ""), value]);
  return [...inRecords, ...replied].flatMap(([key, { kind }]) =>
    kind === "scalar" || kind === "list" ? [] : key,
  );
}
