// Makes the value that a caller would most likely give. It draws nothing at random: each turn gives other values.
import {
  call,
  callback,
  construct,
  list,
  named,
  record,
  scalar,
  type Expression,
  type Field,
  type Scalar,
} from "../../core/script/script";
import { ANY, resolved, type Shape, type Slot } from "../knowledge/shapes";
import type { Usage } from "../knowledge/usage";
import { builtIn } from "./built-ins";
import { kindSuggestedBy, ordinaryValues } from "./ordinary";

/** What only the maker of a whole script knows. */
export interface Names {
  /** Whether a script may use this name. */
  readonly knows: (name: string) => boolean;
  readonly instanceOf: (name: string, depth: number) => Expression | undefined;
}

const ITEMS = 3;
const MAX_DEPTH = 5;
const MAX_PARTS = 60;
const MAX_OPTIONAL = 6;
const REQUEST_PARTS = ["params", "query", "body", "headers"];
const NOTHING = scalar(undefined);

/** The values for one call. Those of one sort differ from one another. */
export class Typical {
  private readonly counts = new Map<unknown, number>();
  /** What each name has been given, and the keys that a table has for it. */
  private readonly given = new Map<string, string[]>();
  private readonly keys = new Map<string, string[]>();
  private parts = 0;
  private readonly line: { quantity?: number; price?: number } = {};

  constructor(
    private readonly usage: Usage,
    private readonly names: Names,
    private readonly turn: number,
  ) {}

  valueFor({ name, shape: declared, isOptional }: Slot, depth = 0): Expression {
    const shape = resolved(declared);
    if (depth > 2 * MAX_DEPTH || this.parts > 4 * MAX_PARTS) return NOTHING;
    const inner = (of: Shape, own = singular(name)): Expression =>
      this.valueFor({ name: own, shape: of }, depth + 1);
    // A shape that holds itself would otherwise fill pages.
    const isFull = ++this.parts > MAX_PARTS || depth >= MAX_DEPTH;
    const count = isFull ? 0 : depth > 2 ? ITEMS - 1 : ITEMS;
    const ofHandler = depth === 0 ? this.ofHandler(name, shape) : undefined;
    if (ofHandler) return ofHandler;
    switch (shape.kind) {
      case "constant":
        return constantFor(shape, this.names);
      case "either":
        return this.valueFor({ name, shape: this.next(likeliestOf(shape.options), shape) ?? ANY }, depth);
      case "string":
        return this.text(name, shape.samples);
      case "number":
        // An even turn keeps to a default, which is sure to work.
        return (isOptional && this.turn % 2 === 0 && shape.samples?.[0]) || scalar(this.number(name));
      case "boolean":
        return scalar(this.usual(shape.kind, name));
      case "bigint":
        return scalar(BigInt(Math.ceil(Number(this.next(ordinaryValues("number", name))))));
      case "list":
        return list(Array.from({ length: count }, () => inner(shape.of)));
      case "tuple":
        return list(shape.items.map((each) => inner(each)));
      case "dictionary":
        return record(
          this.keysFor(shape.keyName ?? "key", depth > 1 ? Math.min(1, count) : count).map((key) => [
            key,
            inner(shape.of),
          ]),
        );
      case "record":
        return record(
          this.fieldsAmong(shape.fields, depth).map((field) => [field.name, inner(field.shape, field.name)]),
        );
      case "function":
        return resolved(shape.of).kind === "any"
          ? callback(named("x"), ["x"])
          : callback(inner(shape.of, "result"));
      case "json":
        return call("JSON.stringify", inner(resolved(shape.of).kind === "any" ? SOME_DATA : shape.of, name));
      case "instance": {
        if (shape.name === "Date") return construct("Date", scalar(this.next(ordinaryValues("date", name))));
        const parts = {
          count,
          pick: this.next.bind(this),
          text: () => String(this.next(ordinaryValues("string", "text"))),
        };
        return (
          builtIn(shape.name, parts, (at) => inner(shape.of[at] ?? ANY)) ??
          this.names.instanceOf(shape.name, depth) ??
          spyFor(name || shape.name)
        );
      }
      case "spy":
        return spyFor(name);
      default:
        return this.guess(name, "samples" in shape ? shape.samples : undefined, depth);
    }
  }

  /** A handler's parameters are known by their names. */
  private ofHandler(name: string, shape: Shape): Expression | undefined {
    if (/^_?(?:res|next)$/.test(name) && !/^(?:number|string|list)$/.test(shape.kind)) return spyFor(name);
    if (!/^_?req$/.test(name)) return undefined;
    const known = shape.kind === "record" ? shape.fields : [];
    const others =
      known.length > 0
        ? []
        : REQUEST_PARTS.map((key): Field => [key, key === "body" ? this.guess(key, [], 1) : record([])]);
    return record([...known.map((field): Field => [field.name, this.valueFor(field, 1)]), ...others]);
  }

  private guess(name: string, samples: readonly Expression[] = [], depth: number): Expression {
    if (samples.length > 0) return this.next(samples, name) as Expression;
    const kind =
      kindSuggestedBy(name) ?? this.usage.kinds.get(name)?.[0] ?? (this.turn % 4 < 2 ? "number" : "string");
    const fields = [...new Set(this.usage.fields.get(name))]
      .slice(0, MAX_OPTIONAL)
      .map((key) => ({ name: key, shape: ANY }));
    const isOptions = /^(?:opt|conf|setting)/i.test(name);
    const shapes: Partial<Record<string, Shape>> = {
      list: { kind: "list", of: ANY },
      function: { kind: "function", of: ANY },
      record:
        isOptions || depth > 2
          ? { kind: "record", fields: [] }
          : fields.length > 0
            ? { kind: "record", fields }
            : SOME_DATA,
      date: { kind: "instance", name: "Date", of: [] },
      spy: { kind: "spy" },
      number: { kind: "number" },
      boolean: { kind: "boolean" },
    };
    return this.valueFor({ name, shape: shapes[kind] ?? { kind: "string" } }, depth + 1);
  }

  private text(name: string, samples: readonly Expression[] = []): Expression {
    const textsIn = (values: readonly Expression[] = []): string[] => [
      ...new Set(
        values.flatMap(
          (each) => (each.kind === "scalar" && typeof each.value === "string" && each.value) || [],
        ),
      ),
    ];
    const own =
      samples.length > 0 || this.usage.written.has(name)
        ? textsIn(samples)
        : textsIn(this.usage.compared.get(name));
    // One value that the code names is a default or a special case, so others are given too.
    const known = this.keys.get(name) ?? (own.length === 1 ? [...own, undefined] : own);
    const text = String(this.next(known, name) ?? this.usual("string", name));
    this.given.set(name, [...(this.given.get(name) ?? []), text]);
    return scalar(text);
  }

  /** A line's total agrees with its quantity and its price. */
  private number(name: string): Scalar {
    const { quantity, price } = this.line;
    if (/total/i.test(name) && quantity && price) return quantity * price;
    const value = Number(this.usual("number", name));
    if (/quantity|qty/i.test(name)) this.line.quantity = value;
    if (/price/i.test(name)) this.line.price = value;
    return value;
  }

  /** What the project's own calls give under this name comes first, if there is enough to choose from. */
  private usual(kind: "string" | "number" | "boolean", name: string): Scalar {
    const written = this.usage.written.get(name)?.filter((each) => typeof each === kind) ?? [];
    return written.length >= ITEMS
      ? this.next(written, `${kind} ${name}`)
      : this.next(ordinaryValues(kind, name));
  }

  /** A table holds what the rest of the call looks up in it. */
  private keysFor(name: string, count: number): string[] {
    if (count === 0) return [];
    const made = (): string[] => Array.from({ length: count }, () => String(this.usual("string", name)));
    const keys = [...new Set(this.given.get(name) ?? this.keys.get(name) ?? made())];
    this.keys.set(name, keys);
    return keys;
  }

  private fieldsAmong(fields: readonly Slot[], depth: number): Slot[] {
    const optional =
      this.turn % 3 === 2 || depth >= MAX_DEPTH / 2 || this.parts > MAX_PARTS
        ? []
        : fields.filter(({ isOptional }) => isOptional);
    const some =
      optional.length > MAX_OPTIONAL ? [this.next(optional, fields), this.next(optional, fields)] : optional;
    return fields.filter((field) => !field.isOptional || some.includes(field));
  }

  private next<Item>(items: readonly Item[], sort: unknown = items): Item | undefined {
    const count = this.counts.get(sort) ?? 0;
    this.counts.set(sort, count + 1);
    return items[(this.turn + count) % items.length];
  }
}

const SOME_DATA: Shape = {
  kind: "record",
  fields: [
    { name: "id", shape: { kind: "number" } },
    { name: "name", shape: { kind: "string" } },
  ],
};

export function constantFor(
  { value, member }: Shape & { kind: "constant" },
  { knows }: Pick<Names, "knows">,
): Expression {
  return member && knows(member[0]) ? named(...member) : value;
}

export function spyFor(name: string): Expression {
  return call("spy", scalar(name || "it"));
}

export function singular(name: string): string {
  return name.replace(/(?<=\w\w)ies$/, "y").replace(/(?<=\w[^s])s$/, "");
}

function likeliestOf(options: readonly Shape[]): readonly Shape[] {
  const isSomething = (shape: Shape): boolean =>
    shape.kind !== "any" &&
    !(shape.kind === "constant" && shape.value.kind === "scalar" && shape.value.value == null);
  const all = options.map((each) => resolved(each));
  const some = all.filter(isSomething);
  // The options of a type that is only likely come in order.
  return some.length === 0 ? all.slice(-1) : all.at(-1)?.kind === "any" ? some.slice(0, 2) : some;
}
