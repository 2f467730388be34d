// What a script could do next with a value.
import type { Member, Offer } from "../../core/clues";
import { PROBE } from "../../core/code/regions";
import { isPlainObject } from "../../core/json-input";
import {
  attempt,
  classNameOf,
  isError,
  isObject,
  ownPrototypesOf,
  sourceOfFunction,
  spyNameOf,
} from "../../core/print/reflection";
import type { LoadedCode } from "./loaded-code";
import { isOffLimits } from "./machinery";

const FIRST_PROBE = new RegExp(String.raw`${PROBE}(?:\.\w+)?\((\d+)`);
const OF_EVERY_FUNCTION = /^(?:length|name|prototype|arguments|caller|constructor)$/;
/** Data may have any number of fields. A module's own functions are never left out. */
const MAX_MEMBERS = 400;
/** How deep a module's exports are looked into. */
export const OF_A_MODULE = 2;

export function offerOf(value: unknown, code: LoadedCode, depth = 1): Offer {
  if (typeof value === "string") return { members: [], text: value.length <= 80 ? value : undefined };
  if (!isObject(value) || isError(value) || spyNameOf(value))
    return { members: [], isRefusal: value === null || value === false };
  const itself = typeof value === "function" ? [callable([], value)] : [];
  const members = [...itself, ...membersOf(value, code, depth, new Set([value]))].map((member) =>
    depth === OF_A_MODULE && member.kind === "class"
      ? { ...member, methods: methodsOf(value, member, code) }
      : member,
  );
  return {
    className: classNameOf(value),
    listAt: Array.isArray(value) ? [] : listIn(value, code),
    members: members.filter(
      ({ path, kind }, index) => index < MAX_MEMBERS || (path.length === 1 && kind !== "value"),
    ),
  };
}

function listIn(owner: object, code: LoadedCode): string[] | undefined {
  const isList = (key: string): boolean =>
    Array.isArray(Object.getOwnPropertyDescriptor(owner, key)?.value) && !code.isPrivate(key, owner);
  const key = isPlainObject(owner) ? Object.keys(owner).find(isList) : undefined;
  return key === undefined ? key : [key];
}

function methodsOf(module: unknown, { path }: Member, code: LoadedCode): Member[] {
  const prototype = attempt(() =>
    [...path, "prototype"].reduce((owner, key) => Reflect.get(owner as object, key), module),
  );
  if (!isObject(prototype)) return [];
  const instance = Object.create(prototype) as object;
  return ownPrototypesOf(instance).flatMap((holder) =>
    Object.entries(Object.getOwnPropertyDescriptors(holder)).flatMap(([key, { value }]) =>
      typeof value === "function" && key !== "constructor" && !isOffLimits(key, instance, code)
        ? callable([key], value as object)
        : [],
    ),
  );
}

function membersOf(
  owner: Record<string, unknown>,
  code: LoadedCode,
  depth: number,
  seen: Set<unknown>,
): Member[] {
  const members = new Map<string, Member[]>();
  const isEmitter = classNameOf(owner) !== "Object" && typeof attempt(() => owner.addListener) === "function";
  const parents = typeof owner === "function" ? parentClassesOf(owner) : ownPrototypesOf(owner);
  for (const holder of [owner, ...parents]) {
    for (const key of Object.getOwnPropertyNames(holder).slice(
      0,
      depth === OF_A_MODULE ? Infinity : MAX_MEMBERS,
    )) {
      const isUsual = key === "constructor" || (typeof owner === "function" && OF_EVERY_FUNCTION.test(key));
      if (members.has(key) || isUsual || isOffLimits(key, owner, code)) continue;
      const value = attempt(() => owner[key]);
      const isSettable = holder !== owner && Object.getOwnPropertyDescriptor(holder, key)?.set !== undefined;
      const own: Member[] =
        typeof value === "function"
          ? spyNameOf(value)
            ? []
            : [callable([key], value)]
          : Array.isArray(owner)
            ? []
            : [{ path: [key], kind: "value", holdsObject: isObject(value) }];
      // A list of functions is a chain of handlers. A validator's own methods would only build on it.
      const isHandler = Array.isArray(owner) && typeof value === "function";
      const mayHoldMore =
        depth > 0 &&
        !isHandler &&
        isObject(value) &&
        !spyNameOf(value) &&
        seen.size < seen.add(value).size &&
        !isError(value);
      const inner =
        mayHoldMore && (depth > 1 || !Array.isArray(owner) || key === "0")
          ? membersOf(value, code, depth - 1, seen)
          : [];
      members.set(key, [
        ...own,
        ...(isSettable ? [{ path: [key], kind: "setter" } as const] : []),
        ...inner
          .filter(({ kind }) => kind !== "value")
          .map((member) => ({ ...member, path: [key, ...member.path] })),
      ]);
    }
  }
  if (isEmitter && !members.has("on"))
    members.set("on", [{ path: ["on"], kind: "function", name: "on", arity: 2 }]);
  return [...members.values()].flat();
}

function parentClassesOf(type: object): object[] {
  const parent: unknown = Object.getPrototypeOf(type);
  return typeof parent === "function" && FIRST_PROBE.test(sourceOfFunction(parent))
    ? [parent, ...parentClassesOf(parent)]
    : [];
}

function callable(path: string[], value: object): Member {
  const text = sourceOfFunction(value);
  const { name, length, prototype } = value as { name: unknown; length: number; prototype: unknown };
  const hasMethods =
    isObject(prototype) &&
    (Object.getOwnPropertyNames(prototype).length > 1 ||
      (!isPlainObject(prototype) && !/^[^(]*\*/.test(text)) ||
      (!Object.hasOwn(prototype, "constructor") && Object.keys(prototype).length > 0));
  const isClass =
    /^class\b/.test(text) ||
    hasMethods ||
    (prototype !== undefined && /^[A-Z][a-z]/.test(path.at(-1) ?? String(name)) && /\bthis\./.test(text));
  const probe = FIRST_PROBE.exec(text)?.[1];
  return {
    path,
    kind: isClass ? "class" : "function",
    name: String(name),
    arity: Number(length),
    probe: probe === undefined ? undefined : Number(probe),
  };
}
