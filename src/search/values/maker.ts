// Makes a value for a parameter or a field.
import { call, callback, list, record, scalar, type Expression, type Field } from "../../core/script/script";
import { spell } from "../../core/script/spell";
import type { Chance } from "../chance";
import { ANY, resolved, type Shape, type Slot } from "../knowledge/shapes";
import type { Kind, Usage } from "../knowledge/usage";
import { builtIn, someFunction } from "./built-ins";
import { Stock, Scalars } from "./scalars";
import { constantFor, singular, spyFor, Typical } from "./typical";

/** What a new value has around it. */
export interface ValueContext {
  /** Other values in the same input. Repeating one is how a name finds what it names. */
  readonly neighbours: readonly Expression[];
  /** An object of one of the module's classes, or of any. */
  readonly instanceOf: (name: string | undefined, depth: number) => Expression | undefined;
  /** Whether a script may use this name. Inputs that are no scripts have none, and no typical values. */
  readonly knows?: (name: string) => boolean;
  /** Types are binding. */
  readonly isChecked: boolean;
}

const MAX_DEPTH = 5;
const MAX_PARTS = 150;
const TURNS = 12;
const COMMON: Kind[] = [
  "number",
  "number",
  "number",
  "string",
  "string",
  "string",
  "string",
  "list",
  "list",
  "record",
  "record",
  "boolean",
  "function",
];
const RARE: Kind[] = ["date", "pattern", "bytes", "collection", "bigint", "symbol", "spy"];
const NOTHING = scalar(undefined);

export class Maker {
  readonly scalars: Scalars;
  private readonly proven = new Map<string, Stock<Expression>>();
  private parts = 0;

  constructor(
    readonly chance: Chance,
    private readonly usage: Usage,
  ) {
    this.scalars = new Scalars(chance, usage);
  }

  /** Remembers a value that has led somewhere, for other places of the same name. */
  remember(name: string, value: Expression): void {
    if (!this.proven.has(name)) this.proven.set(name, new Stock());
    this.proven.get(name)?.add(value, spell(value));
    if (value.kind === "scalar" && typeof value.value === "string") this.scalars.proven.add(value.value);
  }

  make(slot: Slot, context: ValueContext, depth = 0): Expression {
    const { chance, scalars } = this;
    const { knows } = context;
    // A shape that holds itself would otherwise grow without end.
    if (depth <= 1) this.parts = 0;
    if (++this.parts > MAX_PARTS) return NOTHING;
    if (knows && depth < MAX_DEPTH && chance.is(0.15))
      return new Typical(this.usage, { ...context, knows }, chance.below(TURNS)).valueFor(slot, depth);
    const shape = context.isChecked || chance.is(0.88) ? resolved(slot.shape) : ANY;
    const inner = (of: Shape, name = singular(slot.name)): Expression =>
      this.make({ name, shape: of }, context, depth + 1);
    const count = depth >= MAX_DEPTH ? 0 : chance.one(0, 1, 1, 1, 2, 2, 3);
    if (depth > 2 * MAX_DEPTH) return NOTHING;
    switch (shape.kind) {
      case "constant":
        return knows ? constantFor(shape, { knows }) : shape.value;
      case "spy":
        return spyFor(slot.name);
      case "json":
        return chance.is(0.85) ? call("JSON.stringify", inner(shape.of, "")) : scalar(scalars.text());
      case "either":
        return inner(chance.pick(shape.options) ?? ANY, slot.name);
      case "boolean":
        return scalar(chance.is(0.6));
      case "bigint":
        return scalar(BigInt(chance.below(20) - 3));
      case "number":
      case "string": {
        const fits = (value: Expression | undefined): Expression | undefined =>
          value?.kind === "scalar" && typeof value.value === shape.kind ? value : undefined;
        const fresh = (): Expression =>
          scalar(shape.kind === "number" ? finiteIf(context.isChecked, scalars.number()) : scalars.text());
        const neighbour = (): Expression | undefined => chance.pick(context.neighbours.filter(fits));
        return (
          chance.among(
            [3, () => fits(chance.pick(shape.samples ?? []))],
            [3, () => fits(this.known(slot.name))],
            [shape.kind === "string" ? 3 : 1, neighbour],
            [4, fresh],
          ) ?? NOTHING
        );
      }
      case "list":
        return list(Array.from({ length: count }, () => inner(shape.of)));
      case "tuple":
        return list(shape.items.map((each) => inner(each)));
      case "dictionary":
        return record(
          distinct(
            Array.from({ length: count }, () => this.key(slot.name, context)).map((key) => [
              key,
              inner(shape.of, key),
            ]),
          ),
        );
      case "record": {
        const share = depth >= MAX_DEPTH ? 0 : Math.min(0.5, 1.5 / shape.fields.length);
        return record(
          distinct(
            shape.fields
              .filter(({ isOptional }) => !isOptional || chance.is(share))
              .map((field) => [field.name, inner(field.shape, field.name)]),
          ),
        );
      }
      case "function":
        return resolved(shape.of).kind === "any"
          ? this.ofKind("function", slot, context, depth)
          : callback(inner(shape.of, ""));
      case "instance":
        return (
          builtIn(shape.name, this.partsFor(count), (index) => inner(shape.of[index] ?? ANY)) ??
          context.instanceOf(shape.name, depth) ??
          spyFor(slot.name || shape.name)
        );
      default:
        return this.guess(slot, context, depth);
    }
  }

  /** A field that an object of this name may have. */
  key(name: string, { neighbours }: ValueContext): string {
    const { chance, usage } = this;
    const neighbour = (): string | undefined =>
      chance.pick(
        neighbours.flatMap((each) =>
          each.kind === "scalar" && typeof each.value === "string" ? each.value : [],
        ),
      );
    const key = chance.among<string>(
      [6, () => chance.pick(usage.fields.get(name) ?? [])],
      [/^(?:opt|conf|setting)/i.test(name) ? 4 : 1, () => chance.pick([...usage.keys])],
      [2, () => chance.one("a", "b", "c")],
      [usage.hints.keys.length > 0 ? 1.5 : 0, () => chance.pick(usage.hints.keys)],
      [usage.strings.has("__proto__") ? 0.7 : 0, () => "__proto__"],
      [0.5, neighbour],
      [0.5, () => this.scalars.text()],
    );
    return key !== undefined && this.mayBeKey(key) ? key : "a";
  }

  /** Only code that has thought of `__proto__` is tried on it. Any other would just show that it has not. */
  mayBeKey(key: string): boolean {
    return key !== "__proto__" || this.usage.strings.has(key);
  }

  private partsFor(count: number): Parameters<typeof builtIn>[1] {
    return { count, pick: (items) => this.chance.pick(items), text: () => this.scalars.text() };
  }

  private known(name: string): Expression | undefined {
    const { chance } = this;
    return chance.among(
      [1, () => chance.pick(this.usage.values.get(name) ?? [])],
      [1, () => chance.pick(this.proven.get(name)?.items ?? [])],
    );
  }

  private guess(slot: Slot, context: ValueContext, depth: number): Expression {
    const { chance } = this;
    const ofKind = (kinds: readonly Kind[] = []): Expression | undefined => {
      const kind = chance.pick(
        depth < 3 ? kinds : kinds.filter((each) => each === "number" || each === "string"),
      );
      return kind && this.ofKind(kind, slot, context, depth);
    };
    return (
      chance.among(
        [4, () => this.known(slot.name)],
        [5, () => ofKind(this.usage.kinds.get(slot.name))],
        [3, () => ofKind(COMMON)],
        [0.4, () => ofKind(RARE)],
        [0.7, () => scalar(chance.one(null, undefined, true, false))],
        [0.8, () => chance.pick(context.neighbours)],
        [1, () => context.instanceOf(undefined, depth)],
      ) ?? NOTHING
    );
  }

  private ofKind(kind: Kind, slot: Slot, context: ValueContext, depth: number): Expression {
    const { chance } = this;
    const shaped = (shape: Shape): Expression => this.make({ name: slot.name, shape }, context, depth);
    const any = (): Expression => this.make({ name: "", shape: ANY }, context, depth + 2);
    switch (kind) {
      case "list":
      case "record":
        return shaped({ kind: kind === "list" ? "list" : "dictionary", of: ANY });
      case "function":
        return someFunction(chance, any) ?? NOTHING;
      case "spy":
        return call("spy", scalar(slot.name || "it"), record([]));
      case "symbol":
        return call("Symbol", scalar("a"));
      case "date":
      case "pattern":
      case "bytes":
      case "collection": {
        const bytes = chance.one("Buffer", "Uint8Array");
        const names = {
          date: "Date",
          pattern: "RegExp",
          bytes,
          collection: chance.one("Map", "Set", "Error"),
        };
        return builtIn(names[kind], this.partsFor(chance.below(3)), any) ?? NOTHING;
      }
      default:
        return shaped({ kind });
    }
  }
}

function distinct(fields: readonly Field[]): Field[] {
  return [...new Map(fields)];
}

function finiteIf(isAsked: boolean, value: number): number {
  return isAsked && !Number.isFinite(value) ? 0 : value;
}
