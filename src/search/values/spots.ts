import { childrenOf, isLabel, withChild, type Call, type Expression } from "../../core/script/script";
import { ANY, resolved, type Shape, type Slot } from "../knowledge/shapes";
import { singular } from "./typical";

/** One part of a value, and the way to put another in its place. */
export interface Spot<Whole> {
  readonly value: Expression;
  readonly slot: Slot;
  readonly put: (value: Expression) => Whole;
}

/** A value's spot, and those inside it. `slotsOf` gives the parameters of the project's own functions. */
export function spotsIn<Whole>(
  spot: Spot<Whole>,
  slotsOf?: (call: Call) => readonly Slot[] | undefined,
): Spot<Whole>[] {
  const { value, slot, put } = spot;
  const parameters = value.kind === "call" ? slotsOf?.(value) : undefined;
  const inner = childrenOf(value).flatMap((child, index) =>
    isLabel(value, index)
      ? []
      : spotsIn(
          {
            value: child,
            slot: parameters?.[index] ?? slotAt(value, slot, index),
            put: (other) => put(withChild(value, index, other)),
          },
          slotsOf,
        ),
  );
  // A promise must stay one, and a reply's callback too.
  return value.kind === "call" &&
    /^(?:Promise,\w+|JSON,stringify|Response|callNow|callLater)$/.test(value.path.join()) &&
    slot.name === ""
    ? inner
    : [spot, ...inner];
}

export function slotAt(value: Expression, { name, shape }: Slot, index: number): Slot {
  const known = narrowed(shape, value);
  const of = "of" in known && known.kind !== "instance" ? known.of : ANY;
  if (value.kind === "record") {
    const key = value.fields[index]?.[0] ?? "";
    return (
      (known.kind === "record" ? known.fields.find((field) => field.name === key) : undefined) ?? {
        name: key,
        shape: of,
        isOptional: true,
      }
    );
  }
  if (value.kind === "call") {
    const inside = known.kind === "json" ? known.of : known.kind === "instance" ? known.of[0] : undefined;
    if (inside && /^(?:Promise,resolve|JSON,stringify)$/.test(value.path.join()))
      return { name, shape: inside };
    const isAnything =
      /^(?:reply|Promise,resolve|JSON,stringify|callNow|callLater)$/.test(value.path.join()) &&
      value.items[index]?.kind !== "call";
    return { name, shape: isAnything ? ANY : likeItself(value.items[index]) };
  }
  return {
    name: value.kind === "list" ? singular(name) : "",
    shape: known.kind === "tuple" ? (known.items[index] ?? ANY) : of,
  };
}

/** The option of a union that a value is of. */
export function narrowed(shape: Shape, value: Expression): Shape {
  const known = resolved(shape);
  if (known.kind !== "either") return known;
  return (
    known.options.map((option) => narrowed(option, value)).find((option) => fits(option, value)) ?? known
  );
}

function fits(shape: Shape, value: Expression): boolean {
  if (value.kind === "scalar")
    return (
      shape.kind === typeof value.value ||
      (shape.kind === "constant" && shape.value.kind === "scalar" && shape.value.value === value.value)
    );
  if (value.kind === "list") return shape.kind === "list" || shape.kind === "tuple";
  if (value.kind !== "record") return value.kind === "callback" && shape.kind === "function";
  const given = new Map(value.fields);
  return (
    shape.kind === "dictionary" ||
    (shape.kind === "record" &&
      shape.fields.every(({ name, shape: own, isOptional }) => {
        const field = given.get(name);
        return field === undefined ? isOptional : own.kind !== "constant" || fits(own, field);
      }))
  );
}

/** The shape of values like these, such as a cases file's examples. */
export function likeItself(...samples: (Expression | undefined)[]): Shape {
  const [lists, records] = [
    samples.filter((each) => each?.kind === "list"),
    samples.filter((each) => each?.kind === "record"),
  ];
  const scalars = new Set(
    samples.flatMap((each) =>
      each?.kind === "scalar" ? (each.value === null ? "null" : typeof each.value) : [],
    ),
  );
  const options: Shape[] = (["number", "string", "boolean"] as const)
    .filter((kind) => scalars.has(kind))
    .map((kind) => ({ kind }));
  if (scalars.has("null")) options.push({ kind: "constant", value: { kind: "scalar", value: null } });
  const [first] = lists;
  if (first) {
    const isTuple =
      lists.every(({ items }) => items.length === first.items.length) &&
      new Set(first.items.map((item) => (item.kind === "scalar" ? typeof item.value : item.kind))).size > 1;
    const items = lists.flatMap((each) => each.items);
    options.push(
      isTuple || items.length === 0
        ? {
            kind: "tuple",
            items: first.items.map((_, at) => likeItself(...lists.map((each) => each.items[at]))),
          }
        : { kind: "list", of: likeItself(...items.slice(0, 1000)) },
    );
  }
  if (records.length > 0) {
    const fields = records.flatMap((each) => each.fields);
    options.push({
      kind: "record",
      fields: [...new Set(fields.map(([key]) => key))].map((name) => {
        const values = fields.flatMap(([key, value]) => (key === name ? [value] : []));
        return { name, shape: likeItself(...values), isOptional: values.length < records.length };
      }),
    });
  }
  return options.length > 1 ? { kind: "either", options } : (options[0] ?? ANY);
}
