import type { Callable } from "./callable";

/** Puts a wrapper in front of a method, if there is one. It keeps the method's name and fields. */
export function around(
  holder: object,
  key: string,
  wrapper: (proceed: (parameters: unknown[]) => unknown, parameters: unknown[], self: never) => unknown,
): void {
  const original: unknown = Reflect.get(holder, key);
  if (typeof original !== "function") return;
  const apply = (target: Callable, self: unknown, parameters: unknown[]): unknown =>
    wrapper((given) => Reflect.apply(target, self, given), parameters, self as never);
  const value = new Proxy(original as Callable, { apply });
  Object.defineProperty(holder, key, { value, writable: true, configurable: true });
}
