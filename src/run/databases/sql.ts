// What the SQL drivers share. Users' scripts hold the names of these replies, and their approved files these lines.
import { ask } from "./ask";

export interface SqlAnswer {
  readonly rows: Record<string, unknown>[];
  /** How many rows it gave, or changed. */
  readonly count: number;
  readonly verb: string;
}

/** An ORM asks these as it first connects, and cannot go on without an answer. They change nothing. */
export const ABOUT_THE_SERVER =
  /^(?:show server_version|select (?:\* from )?(?:version|database|current_schema|current_database)\(\)(?: as \S+)?);?$/i;
const PG_VERSION = "PostgreSQL 16.0 ";
const TABLE = /\b(?:from|into|update)\s+(?:["`]?\w+["`]?\.)?["`]?(\w+)/i;

/** One connection, which may be in a transaction. */
export class SqlSession {
  private isInTransaction = false;

  constructor(private readonly version = PG_VERSION) {}

  /** A reply is a list of rows, or the number of rows that were changed. */
  async query(given: string, values: readonly unknown[] = []): Promise<SqlAnswer> {
    const text = inOneLine(given);
    const verb = /^\W*(\w+)/.exec(text)?.[1]?.toLowerCase() ?? "";
    if (ABOUT_THE_SERVER.test(text)) return { rows: [this.rowAboutItself(text)], count: 1, verb };
    const isEnd = /^(?:commit|rollback)(?! to)/i.test(text);
    const label = this.isInTransaction && !isEnd ? "sql in transaction" : "sql";
    this.isInTransaction = /^(?:begin|start transaction)/i.test(text) || (this.isInTransaction && !isEnd);
    const line = (show: (value: unknown) => string): string =>
      `${label}: ${text}${values.length > 0 ? ` -- ${show(values)}` : ""}`;
    const reply = await ask({ name: replyNameOf(text), text, values, given: givenFor(text, values), line });
    const rows = Array.isArray(reply) ? (reply as SqlAnswer["rows"]) : [];
    const usual = reply === undefined && /^(?:insert|update|delete|replace)$/.test(verb) ? 1 : rows.length;
    return { rows, verb, count: typeof reply === "number" ? reply : usual };
  }

  /** Without an alias, PostgreSQL names the column for the function, and MySQL for the whole call. */
  private rowAboutItself(text: string): Record<string, string> {
    const [, name, alias] = /(\w+)\(\)(?: as \W?(\w+))?/i.exec(text) ?? [];
    if (name === undefined) return { server_version: "16.0" };
    const value = /version/i.test(name) ? this.version : /schema/i.test(name) ? "public" : "test";
    return alias ? { [alias]: value } : { [name.toLowerCase()]: value, [`${name}()`]: value };
  }
}

export function replyNameOf(text: string): string {
  const verb = /^select\s+count\(/i.test(text) ? "count" : /^\W*(\w+)/.exec(text)?.[1]?.toLowerCase();
  return `${["sql", verb, TABLE.exec(text)?.[1]].filter(Boolean).join(".")}()`;
}

/** What tells a query from others of its name. Its parameters do so even after its text has been tidied. */
export function givenFor(text: string, values: readonly unknown[]): readonly unknown[] {
  return values.length > 0 ? values : [text];
}

/** Layout is no part of a query, except inside quotes. */
export function inOneLine(text: string): string {
  return text.replace(/('[^']*')|\s+/g, (_, quoted?: string) => quoted ?? " ").trim();
}
