// Changes one part of an input at a time, so that the rest stays valid.
import type { Clues } from "../../core/clues";
import { list, record, scalar, type Expression, type Scalar } from "../../core/script/script";
import type { Chance } from "../chance";
import { resolved } from "../knowledge/shapes";
import type { Maker, ValueContext } from "./maker";
import { tidy } from "./scalars";
import { narrowed, slotAt, type Spot } from "./spots";

const MAX_ITEMS = 24;
const LONG = 8;

export class Varier {
  constructor(
    private readonly chance: Chance,
    private readonly maker: Maker,
  ) {}

  vary<Whole>(spots: readonly Spot<Whole>[], context: ValueContext): Whole | undefined {
    // In a long list it is the last items that meet a new state.
    const spot = this.chance.pick(
      spots.length > LONG && this.chance.is(0.4) ? [...spots.slice(0, 1), ...spots.slice(-3)] : spots,
    );
    if (spot === undefined) return undefined;
    // These are what `==`, `||` and `??` disagree on.
    if (!context.isChecked && spot.value.kind === "scalar" && this.chance.is(0.05))
      return spot.put(scalar(this.chance.one<Scalar>(0, "", false)));
    const nudged = this.chance.is(0.72) ? this.nudged(spot, context) : undefined;
    return spot.put(nudged ?? this.maker.make(spot.slot, context, 1));
  }

  /** Where the code compared a part of the input with something else, tries that. */
  towardsOperand<Whole>(
    spots: readonly Spot<Whole>[],
    { operands }: Pick<Clues, "operands">,
  ): Whole | undefined {
    const { chance } = this;
    const open = spots.filter(
      ({ value, slot }) =>
        value.kind === "scalar" && !/constant|either/.test(narrowed(slot.shape, value).kind),
    );
    for (let tries = 0; tries < 8 && open.length > 0 && operands.length > 0; tries++) {
      const { value, put } = chance.pick(open) as Spot<Whole>;
      const [left, right] = chance.pick(operands) as [Scalar, Scalar];
      const moved =
        value.kind === "scalar"
          ? this.moved(
              value.value,
              ...chance.one<[Scalar, Scalar]>([left, right], [left, right], [right, left]),
            )
          : undefined;
      if (moved !== undefined) return put(scalar(moved));
    }
    return undefined;
  }

  /** Gives a record a field that the code looked for in vain. */
  withField<Whole>({ value, slot, put }: Spot<Whole>, key: string, context: ValueContext): Whole | undefined {
    if (value.kind !== "record" || !this.maker.mayBeKey(key) || value.fields.some(([name]) => name === key))
      return undefined;
    const own = slotAt(
      record([[key, scalar(undefined)]]),
      { ...slot, shape: narrowed(slot.shape, value) },
      0,
    );
    if (
      context.isChecked &&
      resolved(own.shape).kind === "any" &&
      narrowed(slot.shape, value).kind === "record"
    )
      return undefined;
    return put(record([...value.fields, [key, this.maker.make(own, context, 1)]]));
  }

  /** The same items again and again, to a length near one of the code's numbers. */
  private repeated(items: readonly Expression[]): Expression | undefined {
    const length = Math.round(this.maker.scalars.number()) * this.chance.one(1, 2) + this.chance.one(0, 0, 1);
    const isLonger = length > items.length && length <= MAX_ITEMS;
    return isLonger
      ? list(Array.from({ length }, (_, at) => items[at % items.length] as Expression))
      : undefined;
  }

  private moved(own: Scalar, from: Scalar, to: Scalar): Scalar {
    const { chance } = this;
    if (typeof own === "number" && typeof from === "number" && typeof to === "number") {
      // The operand may be the input plus something, so the same step may close the gap.
      const moved = tidy(
        own + (to - from) * (own === from ? 1 : chance.one(1, 1, -1)) + chance.one(0, 0, 1, -1),
      );
      return Number.isFinite(moved) && (own === from || chance.is(0.4)) ? moved : undefined;
    }
    if (typeof own !== "string") return undefined;
    const asText = (value: Scalar): string =>
      typeof value === "number" &&
      typeof from === "number" &&
      Number.isInteger(value) &&
      value > 8 &&
      value < 0x10000 &&
      !own.includes(String(from))
        ? String.fromCharCode(value)
        : String(value);
    if (to === undefined || to === null) return undefined;
    if (from === undefined || from === "") return chance.one(own + asText(to), asText(to) + own);
    const places = [...own.matchAll(/[^]/g)]
      .map(({ index }) => index)
      .filter((index) => own.startsWith(asText(from), index));
    const at = chance.pick(places);
    return at === undefined ? undefined : own.slice(0, at) + asText(to) + own.slice(at + asText(from).length);
  }

  private nudged({ value, slot }: Spot<unknown>, context: ValueContext): Expression | undefined {
    const { chance, maker } = this;
    const shape = narrowed(slot.shape, value);
    if (shape.kind === "constant" || shape.kind === "tuple") return undefined;
    if (value.kind === "scalar") {
      if (typeof value.value === "string") return scalar(maker.scalars.variedText(value.value));
      if (typeof value.value !== "number")
        return typeof value.value === "boolean" ? scalar(!value.value) : undefined;
      const varied = maker.scalars.variedNumber(value.value);
      return Number.isFinite(varied) || !context.isChecked ? scalar(varied) : undefined;
    }
    if (value.kind === "list") {
      const { items } = value;
      const at = chance.is(0.5) ? items.length : chance.below(items.length);
      const copy = chance.pick(items);
      return chance.among(
        [
          items.length < MAX_ITEMS ? 4 : 0,
          () => list(items.toSpliced(at, 0, maker.make(slotAt(value, slot, at), context, 1))),
        ],
        [
          items.length < MAX_ITEMS ? 2 : 0,
          () =>
            copy && list(items.toSpliced(at, 0, ...Array<Expression>(chance.one(1, 1, 1, 2, 8)).fill(copy))),
        ],
        [
          items.length < MAX_ITEMS && items.length > 1 ? 1 : 0,
          () => list([...items.slice(0, 1 + chance.below(items.length)), ...items]),
        ],
        [items.length > 0 ? 1.5 : 0, () => this.repeated(items)],
        [2, () => list(items.toSpliced(chance.below(items.length), 1))],
      );
    }
    if (value.kind !== "record") return undefined;
    const at = chance.below(value.fields.length);
    const key =
      shape.kind === "record" && (context.isChecked || chance.is(0.8))
        ? chance.pick(shape.fields)?.name
        : maker.key(slot.name, context);
    return chance.among(
      [
        4,
        () => (key === undefined ? key : this.withField({ value, slot, put: (each) => each }, key, context)),
      ],
      [
        1,
        () =>
          slotAt(value, slot, at).isOptional || !context.isChecked
            ? record(value.fields.toSpliced(at, 1))
            : undefined,
      ],
    );
  }
}
