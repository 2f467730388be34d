// Inputs shaped like a cases file's examples.
import { constantsIn } from "../../core/code/constants";
import type { Code } from "../../core/code/syntax";
import { draw, fastCheck } from "../../core/draw";
import { evenly, groupBy } from "../../core/group-by";
import { list, partsOf, record, scalar, type Expression, type Scalar } from "../../core/script/script";
import type { InputSource, SearchableSuite } from "../../suites/suite";
import type { Chance } from "../chance";
import type { Find } from "../side";
import { asExample, type GeneratedInput } from "../inputs";
import type { Shape } from "../knowledge/shapes";
import { Usage } from "../knowledge/usage";
import { shrinksOf } from "../policies/shrinking";
import { Maker } from "../values/maker";
import { likeItself, spotsIn, type Spot } from "../values/spots";
import { Varier } from "../values/varier";
import { callOf, deriveInputs } from "./derive-inputs";
import type { InputKind, Space } from "./input-kind";

const MAX_SAMPLES = 1000;
const MAX_SEEDS = 200;

/** Inputs are drawn from the examples' parts and the code's constants, and then varied. */
export function jsonLike({ examples }: SearchableSuite, code: readonly Code[]): InputKind {
  const samples = examples
    .flatMap(({ inputs }) => evenly(inputs, MAX_SAMPLES))
    .map((input): unknown => JSON.parse(input));
  const constants = constantsIn(code);
  const byCall = Array.from(groupBy(samples, callOf), ([call, own]) => deriveInputs(own, constants, call));
  const arbitrary = byCall.length === 1 && byCall[0] ? byCall[0] : fastCheck().oneof(...byCall);
  const source: InputSource = (origin, count) => draw(arbitrary, origin, count);
  const seeds = evenly(
    examples.flatMap(({ inputs }) => inputs),
    MAX_SEEDS,
  ).map(asExample);
  return {
    home: "examples",
    source,
    simpler: shrinksOf(source),
    openSpace: ({ chance, steered, changed }) =>
      new JsonSpace(
        chance,
        new Usage(
          steered.map((each) => each.code),
          changed,
        ),
        seeds,
      ),
  };
}

class JsonSpace implements Space {
  readonly maxSize = Infinity;
  private readonly maker: Maker;
  private readonly varier: Varier;
  private readonly shapes: Map<string | undefined, Shape>;

  constructor(
    private readonly chance: Chance,
    usage: Usage,
    readonly seeds: readonly GeneratedInput[],
  ) {
    this.maker = new Maker(chance, usage);
    this.varier = new Varier(chance, this.maker);
    const byCall = groupBy(
      seeds.map(({ input }): unknown => JSON.parse(input)),
      callOf,
    );
    this.shapes = new Map(Array.from(byCall, ([call, own]) => [call, likeItself(...own.map(expressionOf))]));
  }

  learn({ input, clues: { operands } }: Find): () => GeneratedInput | undefined {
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
      return varied && asExample(JSON.stringify(jsonOf(varied)));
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
