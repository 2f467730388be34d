// Inputs shaped like a cases file's examples.
import type { Clues } from "../../core/clues";
import { groupBy } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import { list, partsOf, record, scalar, type Expression, type Scalar } from "../../core/script/script";
import type { Chance } from "../chance";
import { callOf } from "../derive-inputs";
import type { Space } from "../explorer";
import type { Shape } from "../knowledge/shapes";
import type { Usage } from "../knowledge/usage";
import { Maker } from "../values/maker";
import { likeItself, spotsIn, type Spot } from "../values/spots";
import { Varier } from "../values/varier";

export class JsonSpace implements Space {
  private readonly maker: Maker;
  private readonly varier: Varier;
  private readonly shapes: Map<string | undefined, Shape>;

  constructor(
    private readonly chance: Chance,
    usage: Usage,
    readonly seeds: readonly JsonInput[],
  ) {
    this.maker = new Maker(chance, usage);
    this.varier = new Varier(chance, this.maker);
    const byCall = groupBy(
      seeds.map((seed): unknown => JSON.parse(seed)),
      callOf,
    );
    this.shapes = new Map(Array.from(byCall, ([call, own]) => [call, likeItself(...own.map(expressionOf))]));
  }

  learn(input: JsonInput, { operands }: Clues): () => JsonInput | undefined {
    const value = expressionOf(JSON.parse(input));
    const call = callOf(JSON.parse(input));
    const slot = { name: "", shape: this.shapes.get(call) ?? likeItself(value) };
    const all: Spot<Expression>[] = spotsIn({ value, slot, put: (other) => other });
    const spots = call === undefined ? all : all.slice(1).filter((spot) => spot.slot.name !== "call");
    const neighbours = partsOf([{ value }]).filter(({ kind }) => kind === "scalar");
    const context = { neighbours, instanceOf: () => undefined, isChecked: true };
    for (const spot of spots)
      if (spot.value.kind === "scalar") this.maker.remember(spot.slot.name, spot.value);
    return () => {
      const varied = this.chance.among(
        [2, () => this.varier.vary(spots, context)],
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
