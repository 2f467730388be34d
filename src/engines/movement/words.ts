import { InputError } from "../common/input-error";
import { quote } from "./quote";

/** The closing marks for each opening one, since word processors curl quotes as each language does. */
const CLOSING_QUOTES: Readonly<Partial<Record<string, RegExp>>> = {
  '"': /["”]/,
  "“": /["”]/,
  "„": /["“”]/,
  "«": /»/,
  "'": /['’](?![^\s,#])/,
  "‘": /['’](?![^\s,#])/,
};

const WORD = /^(?:[,()]|[^\s,()#]+)/;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const TYPESET_MINUS = /[−–‐‑]/g;

/** A cursor over one line. A word is a run of non-spaces, a quoted name, a comma or a bracket. */
export class Words {
  private rest: string;

  constructor(line: string) {
    this.rest = line.trimStart();
  }

  /** The next word as it was typed, or "" at the end of the line or at a `#` comment. */
  peek(): string {
    const closing = CLOSING_QUOTES[this.rest.charAt(0)];
    if (!closing) return WORD.exec(this.rest)?.[0] ?? "";
    const length = this.rest.slice(1).search(closing);
    if (length < 0) throw new InputError(`the quote that opens ${quote(this.rest.slice(1))} is never closed`);
    return this.rest.slice(0, length + 2);
  }

  /** Whether the next word is all that is left. */
  atLastWord(): boolean {
    return new Words(this.rest.slice(this.peek().length)).peek() === "";
  }

  atNumber(): boolean {
    return NUMBER.test(this.peek().replace(TYPESET_MINUS, "-"));
  }

  /** Takes the next word if it is `keyword`, in any letter case. */
  accept(keyword: string): boolean {
    const found = this.peek().toLowerCase() === keyword;
    if (found) this.take();
    return found;
  }

  expect(keyword: string): void {
    if (!this.accept(keyword)) throw this.unexpected(`"${keyword}"`);
  }

  expectEnd(): void {
    if (this.peek() !== "") throw this.unexpected("the end of the line");
  }

  name(): string {
    if (["", ",", "(", ")"].includes(this.peek())) throw this.unexpected("a model's name");
    const word = this.take();
    return CLOSING_QUOTES[word.charAt(0)] ? word.slice(1, -1).trim() : word;
  }

  /** `unit` is a sign that may follow the number. */
  number(what: string, unit = ""): number {
    const word = this.peek().replace(TYPESET_MINUS, "-");
    const digits = word.endsWith(unit) ? word.slice(0, word.length - unit.length) : word;
    if (!NUMBER.test(digits)) throw this.unexpected(`a number for ${what}`);
    this.take();
    return Number(digits);
  }

  /** Whether a comma and a digit come next, as in the middle of "1,5" or "1,000". */
  atCommaInNumber(): boolean {
    return /^,\d/.test(this.rest);
  }

  unexpected(expected: string, advice = ""): InputError {
    const found = this.peek() === "" ? "the line ends" : `found ${quote(this.peek())}`;
    return new InputError(`expected ${expected}, but ${found}${advice}`);
  }

  private take(): string {
    const word = this.peek();
    this.rest = this.rest.slice(word.length).trimStart();
    return word;
  }
}
