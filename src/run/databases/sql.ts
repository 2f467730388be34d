// What the SQL drivers share. Users' scripts hold the names of these replies, and their approved files these lines.
import { ask } from "./ask";

export interface SqlAnswer {
  readonly rows: Record<string, unknown>[];
  /** How many rows it gave, or changed. */
  readonly count: number;
  readonly verb: string;
}

/** What a driver or an ORM asks for its own sake, when it first needs to. */
const HOUSEKEEPING =
  /^(?:set|show)\b|^select\s+(?:\*\s+from\s+)?(?:version|database|current_\w+)\(|\b(?:information_schema|pg_catalog|pg_type)\b/i;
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
    if (HOUSEKEEPING.test(text)) {
      const isAboutItself = /^show\s+server_version|^select\s+(?:\*\s+from\s+)?\w+\(\)/i.test(text);
      return { rows: isAboutItself ? [{ ...ABOUT_ITSELF, version: this.version }] : [], count: 0, verb };
    }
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
