// The objects and errors of a recording, as a script brings them back.
import { SPY_NAME } from "../../core/print/reflection";
import { fieldName } from "../../core/script/spell";
import { running } from "../running";
import { spy } from "./spy";

type FindPrototype = (className: string) => object | undefined;

/** A spy that is an object of some class, and not a function. It has `fields`, and the rest comes from replies. */
export function standIn(find: FindPrototype, name: string, className = "Object", fields?: object): object {
  const target = Object.assign(Object.create(prototypeNamed(className, find, Object)) as object, fields);
  const inner = spy<Record<PropertyKey, unknown>>(name);
  const hasReply = (key: PropertyKey): boolean => {
    const { replies } = running("A spy");
    return [fieldName(name, String(key))].some((field) => replies?.has(field) || replies?.has(`${field}()`));
  };
  const keys = (): string[] => (fields ? [] : (running("A spy").replies?.fieldsOf(name) ?? []));
  return new Proxy(target, {
    get(_, key, receiver) {
      if (key === SPY_NAME) return fields ? undefined : Symbol(name);
      const isOwn =
        Object.hasOwn(target, key) ||
        ((key in Object.prototype || running("A spy").isLooking()) && !hasReply(key));
      return isOwn ? (Reflect.get(target, key, receiver) as unknown) : inner[key];
    },
    set: (_, key, value) =>
      (Object.hasOwn(target, key) ? Reflect.set(target, key, value) : true) && Reflect.set(inner, key, value),
    has: (_, key) => key in target || hasReply(key),
    ownKeys: () => [...new Set([...Reflect.ownKeys(target), ...keys()])],
    getOwnPropertyDescriptor: (_, key) =>
      Reflect.getOwnPropertyDescriptor(target, key) ??
      (keys().includes(String(key))
        ? { get: () => inner[key], enumerable: true, configurable: true }
        : undefined),
  });
}

export function errorOf(find: FindPrototype, className: string, message: string, fields?: object): Error {
  return Object.assign(
    Object.setPrototypeOf(new Error(message), prototypeNamed(className, find, Error)) as Error,
    fields,
  );
}

/** The class itself if the code has loaded it, so that `instanceof` holds. */
function prototypeNamed(className: string, find: FindPrototype, parent: new () => object): object {
  const builtIn = /^(?:Object|\w*Error)$/.test(className)
    ? (Reflect.get(globalThis, className) as { prototype?: object } | undefined)
    : undefined;
  const made = (): object =>
    Object.defineProperty(class extends parent {}, "name", { value: className }).prototype;
  return builtIn?.prototype ?? find(className) ?? made();
}
