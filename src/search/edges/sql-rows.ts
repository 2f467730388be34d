// The row that a database might give for a statement. This reads only as much SQL as a likely answer needs.
import type { Query } from "../../core/clues";
import { record, scalar, type Expression, type Field } from "../../core/script/script";
import { atTopLevel } from "../knowledge/forms";
import type { Data } from "./data";

const WORD = String.raw`["\x60]?(\w+)["\x60]?`;
const VALUE = String.raw`\$\d+|\?|'[^']*'|\d+\b|true|false`;
const EQUALITY = new RegExp(String.raw`${WORD}\s*(?:=|IN \()\s*(${VALUE})`, "gi");
const INSERTED = /^insert\b[^(]*\(([^)]*)\)\s*values\s*\(/i;
const COLUMN = new RegExp(String.raw`^(?:${WORD}\.)?${WORD}(?:\s+(?:as\s+)?${WORD})?$`, "i");

export function givesRows({ text = "" }: Query): boolean {
  return /^\W*(?:select|with)\b|\breturning\b/i.test(text);
}

/** The values that a statement gives to columns, or demands of them. */
export function valuesIn({ text = "", values }: Query): Map<string, Expression> {
  const valueAt = (token: string, at: number): Expression | undefined => {
    if (token === "?") return values[text.slice(0, at).split("?").length - 1];
    if (token.startsWith("$")) return values[Number(token.slice(1)) - 1];
    if (token.startsWith("'")) return scalar(token.slice(1, -1));
    return /^\d/.test(token)
      ? scalar(Number(token))
      : /^(?:true|false)$/i.test(token)
        ? scalar(/true/i.test(token))
        : undefined;
  };
  const [lead = "", columns = ""] = INSERTED.exec(text) ?? [];
  const tokens = [...text.slice(lead.length).matchAll(/(?:\w+\([^)]*\)|[^,() ])+/g)];
  const inserted = atTopLevel(columns).map(
    (column, at) =>
      [
        column.replace(/\W/g, ""),
        valueAt(tokens[at]?.[0] ?? "", lead.length + (tokens[at]?.index ?? 0)),
      ] as const,
  );
  const equal = Array.from(
    text.matchAll(EQUALITY),
    ({ 0: whole, 1: name = "", 2: token = "", index }) =>
      [name, valueAt(token, index + whole.length - token.length)] as const,
  );
  return new Map(
    [...equal, ...(lead ? inserted : [])].flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
}

/** `known` are values that the table is known to hold. */
export function rowFor(
  query: Query,
  data: Data,
  known: ReadonlyMap<string, Expression>,
  turn: number,
): Expression {
  const [{ text = "" }, table] = [query, query.name.split(/\W/)[2] ?? ""];
  const form = data.formFor(table);
  const listed =
    (/\breturning\s+(.*)/i.exec(text) ??
      /\bselect\s+(?:distinct\s+)?(.*?)(?:\s+from\b|$)/i.exec(text))?.[1] ?? "*";
  const given = valuesIn(query);
  const valueOf = (name: string, owner?: string): Expression => {
    const own = (owner && data.formFor(owner.split("_").at(-1) ?? "")) || form;
    const fixed =
      own === form && (turn === 0 || name !== "id")
        ? (given.get(name) ?? (turn === 0 ? known.get(name) : undefined))
        : undefined;
    const made = data.valueFor(data.fieldNamed(name, own), "row", turn);
    // An id from a path is text, and the database reads it as a number.
    const isNumber =
      made.kind === "scalar" &&
      typeof made.value === "number" &&
      fixed?.kind === "scalar" &&
      /^\d+$/.test(String(fixed.value));
    return isNumber
      ? scalar(Number(fixed.value))
      : (fixed ?? (made.kind === "list" || made.kind === "record" ? scalar("apple") : made));
  };
  const fields = atTopLevel(listed).flatMap((column): Field[] => {
    if (column.endsWith("*"))
      return [...new Set([...(form?.fields.map(({ name }) => name) ?? ["id"]), ...given.keys()])].map(
        (name) => [name, valueOf(name)],
      );
    const [, owner, name, alias] = COLUMN.exec(column) ?? [];
    if (name !== undefined) return [[alias ?? name, valueOf(name, owner)]];
    return [
      [
        /\bas\s+\W?(\w+)\W?$/i.exec(column)?.[1] ?? /\w+/.exec(column)?.[0].toLowerCase() ?? "",
        scalar(2 + turn),
      ],
    ];
  });
  return record(fields);
}
