// A row of an ORM leads to its schema and its connection, and from there to every model that is loaded. None of that is its data.
import { attempt, isObject, ownPrototypesOf, type Key } from "../../core/print/reflection";
import type { LoadedCode } from "./loaded-code";

/** Whether a search is to leave a member alone. */
export function isOffLimits(key: string, owner: object, code: LoadedCode): boolean {
  return code.isPrivate(key, owner) || (isPackaged(owner, code) && isMachinery(key, owner, code));
}

/** Whether an object has its `toJSON` from a package's class, or is a class of such objects. */
export function isPackaged(value: object, code: LoadedCode): boolean {
  const { prototype } = typeof value === "function" ? (value as { prototype?: unknown }) : {};
  const instance = isObject(prototype) ? (Object.create(prototype) as object) : value;
  const holder = ownPrototypesOf(instance).findLast((each) => Object.hasOwn(each, "toJSON"));
  return holder !== undefined && isOfAPackage(holder, code);
}

/** Whether a member of a packaged object is private by custom, is shared by its class, or is another part of the package. */
export function isMachinery(key: Key, owner: object, code: LoadedCode): boolean {
  if (typeof key === "symbol" || /^[_$]/.test(key)) return true;
  const field = attempt(() => Reflect.get(owner, key));
  if (!isObject(field) || typeof field === "function") return false;
  const isShared =
    !Object.hasOwn(owner, key) &&
    ownPrototypesOf(owner).some((each) => Object.getOwnPropertyDescriptor(each, key)?.value === field);
  const [prototype] = ownPrototypesOf(field);
  return isShared || (prototype !== undefined && !("toJSON" in field) && isOfAPackage(prototype, code));
}

/** A class with no name of its own may be the project's. */
function isOfAPackage(prototype: object, code: LoadedCode): boolean {
  const name = Object.hasOwn(prototype, "constructor") ? prototype.constructor.name : "";
  return /^[A-Z]\w+$/.test(name) && !code.declares(name);
}
