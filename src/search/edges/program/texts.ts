// Changes the text that a program reads, and keeps its format.
import type { Chance } from "../../chance";
import type { Scalars } from "../../values/scalars";

const TOKEN = /\d{4}-\d\d-\d\d|-?\d+(?:\.\d+)?|\p{L}+(?: \p{L}+)*/gu;

export function variedText(text: string, chance: Chance, scalars: Scalars): string | undefined {
  const lines = text.match(/.*\n|.+/g) ?? [];
  const [at, tokens] = [chance.below(lines.length), [...text.matchAll(TOKEN)]];
  const withToken = (): string | undefined => {
    const { 0: own = "", index = 0 } = chance.pick(tokens) ?? {};
    const alike = tokens
      .map(([token]) => token)
      .filter((token) => /\d/.test(token) === /\d/.test(own) && /\d-/.test(token) === /\d-/.test(own));
    const other = chance.among<string>(
      [3, () => chance.pick(alike)],
      [Number.isFinite(Number(own)) ? 5 : 0, () => String(scalars.variedNumber(Number(own)))],
      [1, () => chance.one("", own.toUpperCase(), ` ${own} `)],
      [1.5, () => scalars.variedText(own)],
    );
    return text.slice(0, index) + (other ?? "") + text.slice(index + own.length);
  };
  return chance.among(
    [6, withToken],
    [1, () => lines.toSpliced(at, 1).join("")],
    [1, () => lines.toSpliced(at, 0, lines[at] ?? "").join("")],
    [0.5, () => lines.slice(0, at).join("")],
  );
}

/** As editors and other programs save it. */
export function savedOtherwise(text: string): string[] {
  return [
    "",
    text.replaceAll("\n", "\r\n"),
    `\uFEFF${text}`,
    text.trimEnd(),
    text.replace("\n", "\n\n"),
    text.replace(/\d(?=[^\d]*$)/, "x"),
  ];
}

/** A table as a list of records. */
export function asJson(table: string): string {
  const [head = [], ...rows] = table
    .trim()
    .split("\n")
    .map((line) => (line.match(/(?<=^|,)(?:"[^"]*"|[^,]*)/g) ?? []).map((cell) => cell.replaceAll('"', "")));
  const valueOf = (cell = ""): unknown => (/^-?\d+(?:\.\d+)?$/.test(cell) ? Number(cell) : cell);
  return JSON.stringify(
    rows
      .slice(0, 4)
      .map((cells) => Object.fromEntries(head.map((name, at) => [name.toLowerCase(), valueOf(cells[at])]))),
  );
}
