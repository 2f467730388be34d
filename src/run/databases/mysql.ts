// mysql and mysql2 open a socket as they make a connection, so ours takes its place whole.
import { EventEmitter } from "node:events";
import { inEitherForm } from "./ask";
import { countConnection } from "./pools";
import { SqlSession } from "./sql";

const VERSION = "8.0.0";

export function standInForMysql(driver: Record<string, unknown>, file: string): void {
  const { escape, escapeId, format } = driver;
  const isPromised = file.endsWith("promise.js");
  const make = (): Connection => new Connection(isPromised, { escape, escapeId, format });
  Object.assign(driver, {
    createPool: make,
    createConnection: isPromised ? () => Promise.resolve(make()) : make,
  });
}

/** It serves for a pool too. */
class Connection extends EventEmitter {
  readonly state = "authenticated";
  readonly config = {};
  readonly stream = { destroyed: false };

  constructor(
    private readonly isPromised: boolean,
    private readonly helpers: object,
    private readonly session = new SqlSession(VERSION),
  ) {
    super();
    Object.assign(this, helpers);
    process.nextTick(() => this.emit("connect"));
  }

  query(first: string | { sql: string; values?: unknown }, ...others: unknown[]): unknown {
    const { sql, values: own } = typeof first === "string" ? { sql: first, values: undefined } : first;
    const values = (typeof others[0] === "function" ? undefined : others[0]) ?? own ?? [];
    const result = this.session
      .query(sql, Array.isArray(values) ? values : [values])
      .then(({ rows, count, verb }) =>
        /^(?:select|show|with|call)$/.test(verb)
          ? rows
          : { affectedRows: count, changedRows: count, insertId: Number(verb === "insert"), ...rows[0] },
      );
    if (this.isPromised) return result.then((answer) => [answer, []]);
    return inEitherForm(others, result, []) ?? new EventEmitter();
  }

  execute(...parameters: Parameters<Connection["query"]>): unknown {
    return this.query(...parameters);
  }

  beginTransaction(done?: unknown): unknown {
    return this.query("START TRANSACTION", done);
  }

  commit(done?: unknown): unknown {
    return this.query("COMMIT", done);
  }

  rollback(done?: unknown): unknown {
    return this.query("ROLLBACK", done);
  }

  getConnection(...parameters: unknown[]): unknown {
    countConnection(1);
    return inEitherForm(parameters, Promise.resolve(new Connection(this.isPromised, this.helpers)));
  }

  release(): void {
    countConnection(-1);
  }

  promise(): Connection {
    return new Connection(true, this.helpers, this.session);
  }

  connect(...parameters: unknown[]): unknown {
    return inEitherForm(parameters, Promise.resolve());
  }

  end(...parameters: unknown[]): unknown {
    return this.connect(...parameters);
  }

  ping(...parameters: unknown[]): unknown {
    return this.connect(...parameters);
  }
}
