import type { Callable } from "../../core/callable";
import { inEitherForm } from "./ask";
import { countConnection } from "./pools";
import { SqlSession } from "./sql";

interface Config {
  readonly text: string;
  readonly values?: unknown[];
  readonly rowMode?: string;
  readonly callback?: Callable;
}

export function standInForPg({
  Client,
  Pool,
}: Record<"Client" | "Pool", { prototype: Record<string, Callable> }>): void {
  const sessions = new WeakMap<object, SqlSession>();
  const { emit } = Pool.prototype;
  Object.assign(Client.prototype, {
    connect(this: object, ...parameters: unknown[]) {
      return inEitherForm(parameters, Promise.resolve(this));
    },
    end: (...parameters: unknown[]) => inEitherForm(parameters, Promise.resolve()),
    query(this: object, first: string | Config, ...others: unknown[]) {
      const { text, values, rowMode, callback } =
        typeof first === "string" ? ({ text: first } as Config) : first;
      const session = sessions.get(this) ?? new SqlSession();
      sessions.set(this, session);
      const result = session
        .query(text, Array.isArray(others[0]) ? others[0] : values)
        .then(({ rows, count, verb }) => ({
          command: verb.toUpperCase(),
          rowCount: count,
          rows: rowMode === "array" ? rows.map(Object.values) : rows,
          fields: Object.keys(rows[0] ?? {}).map((name) => ({ name })),
        }));
      return inEitherForm([callback, ...others], result);
    },
  });
  Pool.prototype.emit = function (this: object, event, ...rest) {
    if (event === "release") countConnection(-1);
    // Early releases of the pool tell of no release.
    if (event === "acquire" && "_release" in this && String(this._release).includes("'release'"))
      countConnection(1);
    return Reflect.apply(emit as Callable, this, [event, ...rest]);
  };
}
