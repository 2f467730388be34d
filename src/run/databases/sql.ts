// What the SQL drivers share. Users' scripts hold the names of these replies, and their approved files these lines.
import { ask } from "./ask";

export interface SqlAnswer {
  readonly rows: Record<string, unknown>[];
  /** How many rows it gave, or changed. */
  readonly count: number;
  readonly verb: string;
}

/** An ORM asks these as it first connects, and cannot go on without an answer. They change nothing. */
const ABOUT_THE_SERVER =
  /^(?:show server_version|select (?:\* from )?(?:version|database|current_schema|current_database)\(\)(?: as \S+)?);?$/i;
const ABOUT_ITSELF = {
  version: "PostgreSQL 16.0 ",
  server_version: "16.0",
  current_schema: "public",
  current_database: "test",
  db_name: "test",
};
const TABLE = /\b(?:from|into|update)\s+(?:["`]?\w+["`]?\.)?["`]?(\w+)/i;

/** One connection, which may be in a transaction. */
export class SqlSession {
  private isInTransaction = false;

  constructor(private readonly version = ABOUT_ITSELF.version) {}

  /** A reply is a list of rows, or the number of rows that were changed. */
  async query(given: string, values: readonly unknown[] = []): Promise<SqlAnswer> {
    const text = inOneLine(given);
    const verb = /^\W*(\w+)/.exec(text)?.[1]?.toLowerCase() ?? "";
    if (ABOUT_THE_SERVER.test(text))
      return { rows: [{ ...ABOUT_ITSELF, version: this.version }], count: 1, verb };
    const isEnd = /^(?:commit|rollback)(?! to)/i.test(text);
    const label = this.isInTransaction && !isEnd ? "sql in transaction" : "sql";
    this.isInTransaction = /^(?:begin|start transaction)/i.test(text) || (this.isInTransaction && !isEnd);
    const line = (show: (value: unknown) => string): string =>
      `${label}: ${text}${values.length > 0 ? ` -- ${show(values)}` : ""}`;
    const reply = await ask({ name: replyNameOf(text), text, values, line });
    const rows = Array.isArray(reply) ? (reply as SqlAnswer["rows"]) : [];
    const usual = reply === undefined && /^(?:insert|update|delete|replace)$/.test(verb) ? 1 : rows.length;
    return { rows, verb, count: typeof reply === "number" ? reply : usual };
  }
}

export function replyNameOf(text: string): string {
  const verb = /^select\s+count\(/i.test(text) ? "count" : /^\W*(\w+)/.exec(text)?.[1]?.toLowerCase();
  return `${["sql", verb, TABLE.exec(text)?.[1]].filter(Boolean).join(".")}()`;
}

/** Layout is no part of a query, except inside quotes. */
export function inOneLine(text: string): string {
  return text.replace(/('[^']*')|\s+/g, (_, quoted?: string) => quoted ?? " ").trim();
}
