// How a script spells an object that is more than data.
import { attempt, classNameOf, isObject } from "../../core/print/reflection";
import { call, named, scalar, type Expression } from "../../core/script/script";
import type { RecordedCall } from "./recorded-call";
import { expressionOf, isPlain } from "./values";

/** An object that the module made in a recorded call, and the calls that it has had since. */
export interface Made {
  readonly maker: RecordedCall;
  readonly history: RecordedCall[];
}

/** The name of an object that the module made. The calls that it has had become part of the script. */
export function usedIn(recorded: RecordedCall, { maker, history }: Made): Expression {
  const settled = history.filter(({ waiting, problem }) => waiting === 0 && problem === undefined);
  for (const each of [maker, ...settled])
    for (const earlier of [...each.earlier, each]) if (earlier !== recorded) recorded.earlier.add(earlier);
  return named(maker.variable);
}

/** An object whose own fields are all data is spelled with them, so that it prints as it did. */
export function standInFor(value: object, name: string, recorded: RecordedCall | undefined): Expression {
  const own = Object.keys(value).filter((key) => !key.startsWith("_"));
  const isSmall = recorded !== undefined && own.length <= 30 && !("_events" in value) && !isPlain(value);
  const descriptors = isSmall
    ? own.map((key) => [key, Object.getOwnPropertyDescriptor(value, key)] as const)
    : [];
  const fields =
    isSmall && own.length > 0
      ? attempt(() =>
          expressionOf(Object.defineProperties({}, Object.fromEntries(descriptors) as PropertyDescriptorMap)),
        )
      : undefined;
  const hasFields = isObject(fields) && fields.kind === "record";
  for (const key of hasFields ? own : []) recorded?.meets(value, key);
  const className = classNameOf(value) || "Object";
  return call(
    "standIn",
    scalar(name),
    ...(hasFields || className !== "Object" ? [scalar(className)] : []),
    ...(hasFields ? [fields as Expression] : []),
  );
}

/** A replay answers with such a spy anyway. */
export function isSpyNamed(name: string, expression: Expression): boolean {
  const [first, ...others] =
    expression.kind === "call" && expression.path.join() === "standIn" ? expression.items : [];
  return first?.kind === "scalar" && first.value === name && others.length === 0;
}
