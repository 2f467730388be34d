// Inputs shaped like a cases file's examples.
import type { Clues } from "../../core/clues";
import type { JsonInput } from "../../core/json-input";
import { list, partsOf, record, scalar, type Expression, type Scalar } from "../../core/script/script";
import type { Chance } from "../chance";
import type { Space } from "../explorer";
import type { Slot } from "../knowledge/shapes";
import type { Usage } from "../knowledge/usage";
import { Maker } from "../values/maker";
import { likeItself, spotsIn, type Spot } from "../values/spots";
import { Varier } from "../values/varier";

export class JsonSpace implements Space {
  private readonly maker: Maker;
  private readonly varier: Varier;
  private readonly slot: Slot;

  constructor(
    private readonly chance: Chance,
    usage: Usage,
    readonly seeds: readonly JsonInput[],
  ) {
    this.maker = new Maker(chance, usage);
    this.varier = new Varier(chance, this.maker);
    this.slot = { name: "", shape: likeItself(...seeds.map((seed) => expressionOf(JSON.parse(seed)))) };
  }

  learn(input: JsonInput, { operands }: Clues): () => JsonInput | undefined {
    const value = expressionOf(JSON.parse(input));
    const spots: Spot<Expression>[] = spotsIn({ value, slot: this.slot, put: (other) => other });
    const neighbours = partsOf([{ value }]).filter(({ kind }) => kind === "scalar");
    const setting = { neighbours, instanceOf: () => undefined, isChecked: true };
    for (const spot of spots)
      if (spot.value.kind === "scalar") this.maker.remember(spot.slot.name, spot.value);
    return () => {
      const varied = this.chance.among(
        [2, () => this.varier.vary(spots, setting)],
        [1, () => this.varier.towardsOperand(spots, { operands })],
      );
      return varied && JSON.stringify(jsonOf(varied));
    };
  }

  fresh(): undefined {
    return undefined;
  }
}

function expressionOf(json: unknown): Expression {
  if (Array.isArray(json)) return list(json.map(expressionOf));
  if (typeof json !== "object" || json === null) return scalar(json as Scalar);
  return record(Object.entries(json).map(([key, field]) => [key, expressionOf(field)]));
}

function jsonOf(value: Expression): unknown {
  if (value.kind === "list") return value.items.map(jsonOf);
  if (value.kind === "record")
    return Object.fromEntries(value.fields.map(([key, field]) => [key, jsonOf(field)]));
  return value.kind === "scalar" && typeof value.value !== "bigint" ? (value.value ?? null) : null;
}
