import { types } from "node:util";
import { sequence, type Entry, type Printed } from "./printed";

/** How the describer prints what lies inside a value. */
interface Parts {
  readonly describe: (value: unknown) => Printed;
  readonly list: (label: string, items: readonly unknown[]) => Printed;
  /** Marks something that release 0.1.0 left out. */
  readonly gain: (printed: Printed) => Printed;
}

/** The part of an array, a collection, a date or the like that is not in its fields. */
export function describeBuiltIn(
  value: object,
  className: string,
  { describe, list, gain }: Parts,
): Printed | undefined {
  const named = (usual: string, printed: Printed): Printed =>
    className === usual || className === "ClockDate" ? printed : gain(sequence(className, printed));
  if (Array.isArray(value)) return list(className === "Array" ? "" : className, value);
  if (types.isArgumentsObject(value)) return list("Arguments", [...(value as unknown as unknown[])]);
  if (types.isTypedArray(value)) return list(className, [...value]);
  if (types.isDataView(value))
    return list(className, [...new Int8Array(value.buffer, value.byteOffset, value.byteLength)]);
  if (types.isAnyArrayBuffer(value))
    return types.isArrayBuffer(value)
      ? list(className, [...new Int8Array(value)])
      : gain(list(className, [...new Int8Array(value)]));
  if (types.isBoxedPrimitive(value)) return sequence(className, describe(value.valueOf()));
  if (types.isDate(value))
    return named(
      "Date",
      Number.isNaN(value.getTime()) ? "Date { NaN }" : Date.prototype.toISOString.call(value),
    );
  if (types.isRegExp(value)) return named("RegExp", RegExp.prototype.toString.call(value));
  if (types.isSet(value))
    return named("Set", {
      kind: "group",
      label: "Set",
      brackets: "{}",
      entries: Array.from(value, (item) => ({ value: describe(item) })),
    });
  if (!types.isMap(value)) return undefined;
  const entries = Array.from(value, ([key, item]): Entry => ({
    key: { value: describe(key) },
    separator: " => ",
    value: describe(item),
  }));
  return named("Map", { kind: "group", label: "Map", brackets: "{}", entries });
}
