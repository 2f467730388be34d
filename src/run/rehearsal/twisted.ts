// What a value, or a call, becomes in a variant of a test.
import type { Callable } from "../../core/callable";
import { argumentsFor, type Twist } from "../../core/test-variant";

export function twistedValue(value: unknown, twist: Twist | undefined): unknown {
  if (twist?.kind === "is") return twist.value;
  if (twist?.kind === "is in a list") return [value];
  if (twist?.kind !== "has only" && twist?.kind !== "lacks") return value;
  const fields = Object.entries(value as object);
  return Object.fromEntries(fields.filter(([key]) => (key === twist.value) === (twist.kind === "has only")));
}

export function twistedFunction(callee: Callable, twist: Twist | undefined): Callable {
  return twist?.kind === "is given" ? (...own) => callee(...argumentsFor(twist.value, own)) : callee;
}

/** Stands for the receiver of one call of the method `name`. */
export function twistedReceiver(receiver: unknown, name: string, twist: Twist | undefined): unknown {
  if (twist === undefined) return receiver;
  if (twist.kind === "is left out") return { [name]: () => receiver };
  const method = (receiver as Record<string, Callable>)[
    twist.kind === "calls" ? twist.value : name
  ] as Callable;
  return { [name]: twistedFunction((...given) => Reflect.apply(method, receiver, given), twist) };
}
