import { childrenOf, scalar, withChild, type Call, type Expression } from "../../core/script/script";
import { resolved, type Shape } from "../knowledge/shapes";

/** What such a function gives may well be what another takes. */
const MAKES = /^(?:create|make|new|build|empty|init|parse|from|of|get|load|read|open|to[A-Z])/;

/** Whether a value may be of a type. A name is taken to hold an object of any sort. */
export function conforms(value: Expression, shape: Shape): boolean {
  const type = resolved(shape);
  if (type.kind === "any") return true;
  if (type.kind === "either") return type.options.some((option) => conforms(value, option));
  switch (value.kind) {
    case "scalar":
      return type.kind === "constant"
        ? type.value.kind === "scalar" && type.value.value === value.value
        : (type.kind === "json" ? "string" : type.kind) === typeof value.value;
    case "list":
      if (type.kind === "tuple")
        return (
          value.items.length === type.items.length &&
          type.items.every((each, at) => mayFill(value.items[at], each))
        );
      return type.kind === "list"
        ? value.items.every((item) => conforms(item, type.of))
        : type.kind === "dictionary";
    case "record": {
      if (type.kind === "dictionary") return value.fields.every(([, field]) => conforms(field, type.of));
      if (type.kind !== "record") return false;
      const given = new Map(value.fields);
      return type.fields.every(
        ({ name, shape: own, isOptional }) =>
          (isOptional || given.has(name)) && mayFill(given.get(name), own, isOptional),
      );
    }
    case "callback":
      return (
        type.kind === "function" &&
        (value.parameters.length > 0 || isFailure(value.body) || conforms(value.body, type.of))
      );
    case "pattern":
      return type.kind === "instance" && type.name === "RegExp";
    case "call":
      return mayGive(value, type);
    case "name":
      return type.kind === "constant" ? type.member?.join() === value.path.join() : !isScalar(type);
  }
}

/** The same, for a parameter or a field that may have been left out. */
export function mayFill(value: Expression | undefined, shape: Shape, isOptional = false): boolean {
  const isMissing = value === undefined || (value.kind === "scalar" && value.value === undefined);
  return (isMissing && isOptional) || conforms(value ?? scalar(undefined), shape);
}

function mayGive({ path, isNew, items: [first, second] }: Call, type: Shape): boolean {
  const isPromised = type.kind === "instance" && type.name === "Promise";
  switch (path.join(".")) {
    case "JSON.stringify":
      return type.kind === "json" ? mayFill(first, type.of) : type.kind === "string";
    case "Promise.resolve":
      return isPromised && (type.of[0] === undefined || mayFill(first, type.of[0]));
    case "Promise.reject":
    case "wait":
      return isPromised;
    case "fail":
      return !isPromised;
    case "spy":
      return /^(?:spy|function|instance)$/.test(type.kind);
    case "listOf":
      return (
        type.kind === "list" && (second?.kind !== "callback" || conforms(withNumber(second.body), type.of))
      );
    default:
      if (!isNew && /^(?:record|list|tuple)$/.test(type.kind)) return MAKES.test(path.at(-1) ?? "");
      return !isPromised && !isScalar(type) && !(isNew && /^(?:list|tuple|function)$/.test(type.kind));
  }
}

/** An item of `listOf`, with a number in place of its counter. */
function withNumber(part: Expression): Expression {
  if (part.kind === "name" && part.path.join() === "x") return scalar(1);
  return childrenOf(part).reduce((whole, child, at) => withChild(whole, at, withNumber(child)), part);
}

function isFailure(value: Expression): boolean {
  return value.kind === "call" && /^(?:fail|Promise,reject)$/.test(value.path.join());
}

function isScalar({ kind }: Shape): boolean {
  return /^(?:number|string|boolean|bigint|constant|json)$/.test(kind);
}
