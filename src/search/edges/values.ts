// Changes one value in an edge's script, and keeps its kind.
import type { Clues } from "../../core/clues";
import { list, scalar, type Expression, type Scalar, type Script } from "../../core/script/script";
import type { Option } from "../chance";
import { Maker } from "../values/maker";
import { parsePattern, sampleOf } from "../values/pattern-sample";
import { Varier } from "../values/varier";
import type { Weights } from "../values/weight";
import { INSTANTS } from "./data";
import type { Workshop } from "./edge-search";
import { mapParts, placesOf, withWanted, type Place } from "./places";

const INSTANT = /^\d{4}-\d\d-\d\dT/;
/** A script's clock starts at the first moment of 2000. */
const NEAR_THE_START = [
  "1999-12-31T10:00:00Z",
  "2000-01-01T00:00:00Z",
  "2000-01-01T10:00:00Z",
  "2000-01-02T00:00:00Z",
];
const MINUTE_MS = 60_000;
const MAX_ITEMS = 8;
const TURNS = 6;

export class Values {
  private readonly maker: Maker;
  private readonly varier: Varier;

  constructor(private readonly workshop: Workshop) {
    this.maker = new Maker(workshop.chance, workshop.knowledge.usage);
    this.varier = new Varier(workshop.chance, this.maker);
  }

  variations(script: Script, clues: Clues): Option<Script>[] {
    const { chance, data } = this.workshop;
    const places = placesOf(script);
    const changing =
      (all: readonly Place[], change: (place: Place) => Expression | undefined) => (): Script | undefined => {
        const place = chance.pick(all);
        const other = place && change(place);
        return other && place.put(other);
      };
    const numbers = places.filter(({ value }) => value.kind === "scalar" && typeof value.value === "number");
    return [
      [
        6,
        changing(
          places.filter(({ value }) => value.kind === "scalar"),
          (place) => this.otherValue(place, clues),
        ),
      ],
      [3, () => this.varier.towardsOperand(numbers, clues)],
      [2, () => chance.pick(towardsOperands(script, clues))],
      [
        1.5,
        changing(
          places.filter(({ value }) => value.kind === "list"),
          ({ value }) => this.otherList(value),
        ),
      ],
      [
        clues.wanted.length > 0 ? 1 : 0,
        () =>
          withWanted(
            script,
            { ...clues, wanted: [chance.one(...(clues.wanted as [Clues["wanted"][number]]))] },
            data,
            false,
          ),
      ],
    ];
  }

  /** The script with an ordinary value in the place of each strange one. */
  plainer(script: Script, weights: Weights): Script[] {
    return placesOf(script).flatMap(({ value, slot: { name }, put, turn }) => {
      if (value.kind !== "scalar" || name === "" || !weights.isStrange(value.value)) return [];
      const usual = this.workshop.data.valueFor({ name, rule: "" }, "json", turn);
      return usual.kind === "scalar" &&
        typeof usual.value === typeof value.value &&
        !weights.isStrange(usual.value)
        ? [put(usual)]
        : [];
    });
  }

  private otherValue(
    { value: expression, slot: { name }, isAnswer }: Place,
    { patterns }: Clues,
  ): Expression | undefined {
    const { chance, data } = this.workshop;
    const { scalars } = this.maker;
    const value = expression.kind === "scalar" ? expression.value : undefined;
    if (typeof value === "boolean") return scalar(!value);
    if (typeof value === "number") {
      const varied = scalars.variedNumber(value);
      const isReal = !isAnswer || (varied >= 0 && Number.isInteger(varied) === Number.isInteger(value));
      return Number.isFinite(varied) && isReal ? scalar(varied) : undefined;
    }
    if (typeof value !== "string" || value.includes("\n")) return undefined;
    if (INSTANT.test(value) && !Number.isNaN(Date.parse(value))) return scalar(this.otherInstant(value));
    const usual = data.valueFor({ name, rule: "" }, "json", chance.below(TURNS));
    const sample = (): string | undefined => {
      const pattern = parsePattern(...(chance.pick(patterns) ?? ["(", ""]));
      return pattern && sampleOf(pattern, chance);
    };
    const text = chance.among<Scalar>(
      [3, () => (usual.kind === "scalar" && typeof usual.value === "string" ? usual.value : undefined)],
      [2, () => (/^-?\d+$/.test(value) ? String(scalars.variedNumber(Number(value))) : undefined)],
      [isAnswer ? 0 : 2, sample],
      [isAnswer ? 0.3 : 2, () => chance.one("", value.toUpperCase(), value.toLowerCase(), ` ${value} `)],
      [isAnswer ? 0 : 1, () => scalars.variedText(value)],
    );
    return text === undefined ? text : scalar(text);
  }

  private otherInstant(instant: string): string {
    const { chance } = this.workshop;
    const minutes = chance.one(1, 15, 30, 60, 180, 420, 1440) * chance.one(1, -1);
    const moved = new Date(Date.parse(instant) + minutes * MINUTE_MS).toISOString().replace(".000", "");
    return chance.is(0.5) ? moved : (chance.pick([...NEAR_THE_START, ...INSTANTS]) as string);
  }

  private otherList(value: Expression): Expression | undefined {
    const { chance } = this.workshop;
    const items = value.kind === "list" ? value.items : [];
    const [at, copy] = [chance.below(items.length), chance.pick(items)];
    return chance.among(
      [2, () => copy && list(items.toSpliced(at, 1))],
      [items.length < MAX_ITEMS ? 2 : 0, () => copy && list([...items, copy])],
      [1, () => list(items.toReversed())],
    );
  }
}

/** For each text that the code compared with a text of the script, the script with that in its place. */
export function towardsOperands(script: Script, { operands }: Clues): Script[] {
  const given = new Set(placesOf(script).map(({ value }) => value));
  const texts = new Set([...given].map((value) => value.kind === "scalar" && value.value));
  return operands
    .flatMap(([left, right]) => [
      [left, right],
      [right, left],
    ])
    .filter(
      ([from, to]) => typeof from === "string" && typeof to === "string" && to !== "" && texts.has(from),
    )
    .flatMap(([from, to]) => {
      const own = [...given].filter((value) => value.kind === "scalar" && value.value === from);
      return own.map((value) => mapParts(script, (part) => (part === value ? scalar(to) : undefined)));
    });
}
