// What an object tells about itself through its class: getters, conversions and inherited fields.
import {
  attempt,
  classNameOf,
  inheritedKeysOf,
  isBuiltIn,
  isObject,
  ownPrototypesOf,
  type Key,
} from "./reflection";

const MAX_YIELDED = 1_000_000;
const CONVERSIONS = ["toJSON", "valueOf", "toString"];

interface ViewOptions {
  readonly hasFields: boolean;
  /** A getter of its own class made it, so its getters are not called in turn. */
  readonly isRepeat: boolean;
  readonly isPrivate?: (key: Key) => boolean;
  readonly onMade: (value: object) => void;
}

export interface View {
  /** What stands for an object that has no fields: its `toJSON`, or what it yields. */
  readonly whole?: { readonly value: unknown };
  readonly fields: readonly (readonly [Key, unknown])[];
  /** Release 0.1.0 left some of it out. */
  readonly isNew: boolean;
  readonly isCutShort?: boolean;
}

export function viewOf(value: object, { hasFields, isRepeat, isPrivate, onMade }: ViewOptions): View {
  const own = ownPrototypesOf(value);
  const prototype = Object.getPrototypeOf(value) as object | null;
  const isPlain = prototype === null || (Object.getPrototypeOf(prototype) === null && isBuiltIn(prototype));
  const isOwnIterable = Object.hasOwn(value, Symbol.iterator) && isPlain;
  if ((isPlain && !isOwnIterable) || (own.length === 0 && hasFields && !isOwnIterable))
    return { fields: [], isNew: false };

  // An object with no fields, such as a URL, has only its class's word for what it holds.
  const consulted = hasFields || own.length > 0 ? own : chainOf(value);
  const has = (key: Key): boolean =>
    (hasFields ? own.some((each) => Object.hasOwn(each, key)) : key in value) &&
    typeof Reflect.get(value, key) === "function";
  const call = (key: string): unknown =>
    read(() => Reflect.apply(Reflect.get(value, key) as () => unknown, value, []), onMade);
  const { getters, fields } = inheritedKeysOf(value, consulted);
  const conversions = CONVERSIONS.filter(
    (key) =>
      consulted.some((each) => Object.hasOwn(each, key)) && typeof Reflect.get(value, key) === "function",
  );
  const isIterable = isOwnIterable || has(Symbol.iterator);
  if (isRepeat)
    return { fields: [], isNew: true, isCutShort: getters.length + conversions.length > 0 || isIterable };

  const wholeKey =
    hasFields || isPlain ? undefined : has("toJSON") ? "toJSON" : isIterable ? Symbol.iterator : undefined;
  const whole = wholeKey && { value: wholeKey === "toJSON" ? call(wholeKey) : yieldedBy(value, true) };
  if (whole && own.length === 0) return { whole, fields: [], isNew: false };

  const isFirstView = !hasFields && !whole;
  const shown = (keys: readonly string[]): string[] => keys.filter((key) => !isPrivate?.(key));
  const called = conversions
    .filter((key) => key !== wholeKey)
    .map((key) => [isFirstView && key === "toString" ? key : `${key}()`, call(key)] as const);
  const gotten = shown(getters).map((key) => [key, read(() => Reflect.get(value, key), onMade)] as const);
  const added = [
    ...shown(own.length > 0 ? fields : []).map((key) => [key, Reflect.get(value, key)] as const),
    ...called.filter(([key, result]) => key !== "toString" && result !== value),
    ...(isIterable && wholeKey !== Symbol.iterator
      ? [["[Symbol.iterator]()", yieldedBy(value, false)] as const]
      : []),
  ];
  return {
    whole,
    fields: [...gotten, ...called.filter(([key]) => key === "toString"), ...added],
    isNew:
      added.length > 0 ||
      (!isFirstView && gotten.length > 0) ||
      (isFirstView && chainOf(value).length > own.length && own.length > 0),
  };
}

/** Every prototype but the last, which is `Object`'s. */
function chainOf(value: object): object[] {
  const prototype = Object.getPrototypeOf(value) as object | null;
  return prototype === null || Object.getPrototypeOf(prototype) === null
    ? []
    : [prototype, ...chainOf(prototype)];
}

/** An object that is not the same at a second reading was made for the occasion. */
function read(get: () => unknown, onMade: (value: object) => void): unknown {
  const value = attempt(get);
  if (isObject(value) && !("next" in value)) markMade(value, attempt(get), onMade, 3);
  return value;
}

function markMade(first: unknown, second: unknown, onMade: (value: object) => void, depth: number): void {
  if (first === second || !isObject(first) || depth === 0) return;
  onMade(first);
  if (!["Array", "Object"].includes(classNameOf(first))) return;
  for (const key of Object.keys(first))
    markMade(first[key], isObject(second) ? second[key] : undefined, onMade, depth - 1);
}

/** Where the items are all that is shown, too many is an error. Otherwise the first stand for the rest. */
function yieldedBy(iterable: object, isAll: boolean): unknown {
  const items: unknown[] = [];
  const result = attempt(() => {
    for (const item of iterable as Iterable<unknown>)
      if (items.push(item) > (isAll ? MAX_YIELDED : MAX_YIELDED / 100)) break;
  });
  if (items.length > MAX_YIELDED) throw new Error("an iterator in it yields over 1,000,000 values");
  return result === undefined ? items : [...items, result];
}
