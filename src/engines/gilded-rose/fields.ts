import { InputError } from "../common/input-error";
import { MAX_MAGNITUDE } from "./checks";
import { AGED_BRIE, BACKSTAGE_PASS, CONJURED_PREFIX, SULFURAS } from "./rules";

const MAX_QUOTED_LENGTH = 40;

/** The name with single spaces, and a special name spelled as the rules know it. */
export function readName(cell: string, line: number): string {
  const name = cell.replaceAll("\u200B", "").replace(/\s+/g, " ").trim();
  if (name === "") throw new InputError("the name is empty", line);

  const special = [AGED_BRIE, BACKSTAGE_PASS, SULFURAS].find((known) => isSpelling(name, known));
  if (special !== undefined) return special;
  const isConjured = isSpelling(name.slice(0, CONJURED_PREFIX.length), CONJURED_PREFIX);
  return isConjured ? CONJURED_PREFIX + name.slice(CONJURED_PREFIX.length) : name;
}

/** Whether `text` is the `known` name, apart from letter case, spacing and full-width forms. */
export function isSpelling(text: string, known: string): boolean {
  const key = (name: string): string => name.normalize("NFKC").replace(/\s/g, "").toLowerCase();
  return key(text) === key(known);
}

export function looksLikeNumber(cell: string): boolean {
  return /^[+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?$/i.test(inAscii(cell));
}

export function readWholeNumber(cell: string, field: "sellIn" | "quality", line: number): number {
  const text = withoutExponent(inAscii(cell));
  if (text === "") throw new InputError(`${field} is missing`, line);

  const refuse = (problem: string): never => {
    throw new InputError(`${field} "${shortened(cell.trim())}" ${problem}`, line);
  };
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    refuse("could be thousands or a decimal; write it with digits alone");
  }
  if (!/^[+-]?\d+(?:[.,]0+)?$/.test(text)) refuse("is not a whole number");
  const value = Number.parseInt(text, 10);
  if (Math.abs(value) >= MAX_MAGNITUDE) refuse("has more than 15 digits");
  return value === 0 ? 0 : value; // never -0
}

/** A spreadsheet may save 10 as `1E+01`, or as `1,00E+01`. */
function withoutExponent(text: string): string {
  if (!/^[+-]?\d+(?:[.,]\d+)?e[+-]?\d{1,2}$/i.test(text)) return text;
  const value = Number(text.replace(",", "."));
  return Number.isInteger(value) ? BigInt(value).toString() : text;
}

function inAscii(cell: string): string {
  return cell
    .replace(/[\uFF0B-\uFF19]/g, (fullWidth) => fullWidth.normalize("NFKC"))
    .replace(/[\u2010-\u2014\u2212]/g, "-")
    .trim();
}

function shortened(text: string): string {
  return text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}…` : text;
}
