// Listens to pg, mysql and mysql2.
import { isObject } from "../../../core/print/reflection";
import { ABOUT_THE_SERVER, givenFor, inOneLine, replyNameOf } from "../../databases/sql";
import { around } from "../../../core/around";
import type { Recorder } from "../recorder";
import { expectAnswer, watchAnswers, withOwnCallback, type Query } from "./answers";

interface PgResult {
  readonly rows: unknown[];
  readonly rowCount: number | null;
  readonly fields: unknown[];
}

/** A stand-in needs no reply for these. */
const GIVES_NOTHING = /^(?:begin|start transaction|commit|rollback|savepoint|release|set)\b/i;

function watchQueries(recorder: Recorder, holder: object, key: string, replyFor: Query["replyFor"]): void {
  watchAnswers(recorder, holder, key, ([first, second]) => {
    const [sql, own] = isObject(first) ? [first.text ?? first.sql, first.values] : [first];
    const text = inOneLine(String(sql));
    if (GIVES_NOTHING.test(text) || ABOUT_THE_SERVER.test(text)) return undefined;
    const values = (typeof second === "function" ? undefined : second) ?? own ?? [];
    const given = givenFor(text, Array.isArray(values) ? values : [values]);
    return expectAnswer(recorder, { name: replyNameOf(text), given, replyFor });
  });
}

export function watchPg(recorder: Recorder, pg: Record<"Client" | "Pool", { prototype: object }>): void {
  watchQueries(recorder, pg.Client.prototype, "query", (results: PgResult | PgResult[]) => {
    const { rows, rowCount, fields } = [results].flat().at(-1) as PgResult;
    return fields.length > 0 ? rows : (rowCount ?? 0);
  });
  // A pool's class extends another, which has the method.
  around(pg.Pool.prototype, "connect", (proceed, parameters) => proceed(withOwnCallback(parameters)));
}

const watched = new WeakSet<object>();

export function watchMysql(recorder: Recorder, driver: object): void {
  for (const key of ["createPool", "createConnection"])
    around(driver, key, (proceed, parameters) => {
      const made = proceed(parameters);
      if (made instanceof Promise) return made.then((connection) => watchConnection(recorder, connection));
      return watchConnection(recorder, made);
    });
}

/** A pool too. The forms that give promises pass each query on to one that takes a callback. */
function watchConnection(recorder: Recorder, given: unknown): unknown {
  if (!isObject(given)) return given;
  const core = ("Promise" in given ? (given.pool ?? given.connection) : given) as object;
  if (watched.has(core)) return given;
  watched.add(core);
  for (const key of ["query", "execute"]) watchQueries(recorder, core, key, mysqlReplyFor);
  around(core, "getConnection", (proceed, parameters) =>
    proceed(withOwnCallback(parameters, (_, connection) => watchConnection(recorder, connection))),
  );
  return given;
}

function mysqlReplyFor(result: object[] | Record<string, unknown>): object[] {
  if (Array.isArray(result)) return result.map((row) => (Array.isArray(row) ? row : { ...row }));
  const { affectedRows, changedRows, insertId } = result;
  return [{ affectedRows, changedRows, insertId }];
}
