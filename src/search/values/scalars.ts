// Numbers and texts, from what the code mentions and from what has led somewhere.
import type { Scalar } from "../../core/script/script";
import type { Chance, Option } from "../chance";
import { INHERITED_KEYS, type Hints } from "../knowledge/hints";
import type { Usage } from "../knowledge/usage";
import { parsePattern, sampleOf, type Pattern } from "./pattern-sample";
import { tellingTexts } from "./telling-texts";

// prettier-ignore
const WORDS = ["a", "b", "abc", "Ann", "hello world", "foo", "x", "1", "42", "1.5", "-3", "", " ", " Two  Words "];
// prettier-ignore
const ODD_TEXTS = [
  "é", "€", "😀", "\n", "\t", "%20", "%", "\\", '"', "'", "A", "0",
  "-", ".", ",", "/", "[", "]", "=", "&", ":", "{", "}", "(", ")",
];
const ODD_NUMBERS = [-1, 0.5, 1.5, -2.5, 100, 1000, 1234.567, 0.001, 255, 1e6, -1000, NaN, Infinity];
const MAX_TEXT = 100;
const MAX_POOL = 2000;

/** A list that can be picked from, and has no repeats. */
export class Stock<Item> {
  readonly items: Item[] = [];
  private readonly keys = new Set<unknown>();

  add(item: Item, key: unknown = item): void {
    if (this.items.length < MAX_POOL && this.keys.size < this.keys.add(key).size) this.items.push(item);
  }
}

export class Scalars {
  /** Texts that were given in examples, led to new code, or came back as results. */
  readonly proven = new Stock<string>();
  private readonly mentioned = new Stock<string>();
  private readonly numbers = new Stock<number>();
  private readonly patterns = new Stock<Pattern | undefined>();
  private readonly keys: string[];
  private readonly hints: Hints;
  private readonly hintedPatterns: (Pattern | undefined)[];

  constructor(
    private readonly chance: Chance,
    usage: Usage,
  ) {
    for (const each of [...usage.strings, ...usage.numbers]) this.mention(each);
    for (const pattern of usage.patterns.values()) this.addPattern(...pattern);
    this.keys = [...usage.keys];
    const { strings, patterns } = usage.hints;
    this.hints = { ...usage.hints, strings: [...strings, ...tellingTexts(patterns, chance)] };
    this.hintedPatterns = patterns.map((pattern) => parsePattern(...pattern));
  }

  mention(value: Scalar): void {
    if (typeof value === "string") this.mentioned.add(value);
    if (typeof value === "number" && Number.isFinite(value)) this.numbers.add(value);
  }

  addPattern(source: string, flags: string): void {
    this.patterns.add(parsePattern(source, flags), source);
  }

  number(): number {
    const { chance } = this;
    const nearMentioned = (): number | undefined => {
      const value = chance.pick(
        this.hints.numbers.length > 0 && chance.is(0.4) ? this.hints.numbers : this.numbers.items,
      );
      return value === undefined
        ? value
        : tidy((value + chance.one(0, 0, 1, -1)) * chance.one(1, 1, 1, 1, 1, -1));
    };
    return (
      chance.among<number>(
        [4, () => chance.below(6)],
        [2, () => chance.below(30)],
        [4, nearMentioned],
        [1.5, () => chance.pick(ODD_NUMBERS)],
      ) ?? 0
    );
  }

  variedNumber(value: number): number {
    const { chance } = this;
    return tidy(
      chance.among<number>(
        [4, () => value + chance.one(1, -1)],
        [2, () => value + chance.one(2, -2, 3, 5, -5, 10, -10, 0.5, -0.5, 0.1, -0.01)],
        [1.5, () => value * chance.one(2, 0.5, 10, -1, 1000, 0.1)],
        [4, () => this.number()],
      ) ?? 0,
    );
  }

  text(): string {
    const { chance } = this;
    const text = chance.among<string>(
      [2, () => chance.pick(WORDS)],
      ...this.hinted(),
      [7, () => chance.pick(this.proven.items)],
      [3, () => chance.pick(this.mentioned.items)],
      [1, () => chance.pick(this.keys)],
      [3, () => this.matching()],
      [1, () => this.piece() + this.piece() + this.piece()],
    );
    return (text ?? "").slice(0, MAX_TEXT);
  }

  variedText(text: string): string {
    const { chance } = this;
    const tokens: string[] = text.match(chance.is(0.7) ? /\d+|[a-z]+|[^]/giu : /[^]/gu) ?? [];
    const at = chance.is(0.2) ? chance.one(0, tokens.length) : chance.below(tokens.length + 1);
    const spliced = (count: number, ...added: string[]): string =>
      tokens.toSpliced(at, count, ...added).join("");
    const varied = chance.among<string>(
      [4, () => spliced(0, this.piece())],
      [4, () => spliced(1, this.piece())],
      [2, () => spliced(1 + chance.below(3))],
      [1, () => tokens.slice(0, at).join("")],
      [
        2,
        () =>
          /\d/.test(tokens[at] ?? "")
            ? spliced(1, String(chance.is(0.3) ? 0 : this.variedNumber(Number(tokens[at]))))
            : undefined,
      ],
      [1, () => spliced(0, ...tokens.slice(Math.max(0, at - 1 - chance.below(4)), at))],
      [1.5, () => text + chance.one(" ", "", this.piece()) + this.text()],
      [
        0.5,
        () =>
          chance.one(text.toUpperCase(), text.toLowerCase(), text.charAt(0).toUpperCase() + text.slice(1)),
      ],
      [2, () => this.text()],
    );
    return (varied ?? "").slice(0, MAX_TEXT);
  }

  private piece(): string {
    const { chance } = this;
    const mentioned = (longest: number): string | undefined =>
      [0, 1, 2].map(() => chance.pick(this.mentioned.items)).find((each) => each && each.length <= longest);
    const character = (): string | undefined => {
      const code = chance.pick(this.numbers.items) ?? 0;
      return Number.isInteger(code) && code > 8 && code < 0x10000 ? String.fromCharCode(code) : undefined;
    };
    return (
      chance.among<string>(
        ...this.hinted(),
        [4, () => mentioned(2)],
        [2, () => mentioned(20)],
        [2, () => chance.pick(ODD_TEXTS)],
        [2, () => chance.pick(WORDS)],
        [1.5, () => this.matching()],
        [0.5, character],
        [0.3, () => chance.pick(INHERITED_KEYS)],
      ) ?? ""
    );
  }

  private hinted(): Option<string>[] {
    const { chance, hints, hintedPatterns } = this;
    return [
      [hints.strings.length > 0 ? 2.5 : 0, () => chance.pick(hints.strings)],
      [hints.keys.length > 0 ? 0.7 : 0, () => chance.pick(hints.keys)],
      [hintedPatterns.length > 0 ? 4 : 0, () => this.matching(hintedPatterns)],
    ];
  }

  private matching(patterns = this.patterns.items): string | undefined {
    const pattern = this.chance.pick(patterns);
    return pattern && sampleOf(pattern, this.chance);
  }
}

/** Without the noise of floating point, and never -0. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value + 0 : Number(value.toPrecision(10));
}
