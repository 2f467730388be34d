import type { Expression } from "../../core/script/script";
import { resolved, type Shape } from "../knowledge/shapes";

/** Whether a value may be of a type. A call or a name is taken to give an object of any sort. */
export function conforms(value: Expression, shape: Shape): boolean {
  const type = resolved(shape);
  if (type.kind === "any") return true;
  if (type.kind === "either") return type.options.some((option) => conforms(value, option));
  switch (value.kind) {
    case "scalar":
      return type.kind === "constant"
        ? type.value.kind === "scalar" && type.value.value === value.value
        : type.kind === typeof value.value;
    case "list":
      if (type.kind === "tuple") return value.items.length === type.items.length;
      return type.kind === "list"
        ? value.items.every((item) => conforms(item, type.of))
        : type.kind === "dictionary";
    case "record": {
      if (type.kind === "dictionary") return value.fields.every(([, field]) => conforms(field, type.of));
      const given = new Map(value.fields);
      return (
        type.kind === "record" &&
        type.fields.every(({ name, shape: own, isOptional }) => mayFill(given.get(name), own, isOptional))
      );
    }
    case "callback":
      return type.kind === "function";
    default:
      return !/^(?:number|string|boolean|bigint|constant)$/.test(type.kind);
  }
}

/** The same, for a parameter or a field that may have been left out. */
export function mayFill(value: Expression | undefined, shape: Shape, isOptional = false): boolean {
  const isMissing = value === undefined || (value.kind === "scalar" && value.value === undefined);
  return (isMissing && isOptional) || conforms(value ?? { kind: "scalar", value: undefined }, shape);
}
