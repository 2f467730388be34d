// Makes up what databases and services answer, query by query.
import type { Clues, Query } from "../../core/clues";
import { groupBy } from "../../core/group-by";
import { isOfDatabase } from "../../core/script/edges";
import { replyIn, replyStep } from "../../core/script/replies";
import {
  call,
  childrenOf,
  construct,
  list,
  record,
  scalar,
  type Expression,
  type Script,
  type Step,
} from "../../core/script/script";
import type { Data } from "./data";
import { fieldIn, withField, withWanted } from "./places";
import { givesRows, rowFor, valuesIn } from "./sql-rows";

const ERROR = errorWith();
/** Code that asks in a loop gets the last reply again. */
const MAX_ALIKE = 4;
const OF_A_SERVICE = /^(?:fetch\(|https?\.request)/;

export class Answers {
  /** The hashes that the code has put in each table. No made-up one would match a password. */
  private readonly written = new Map<string, Map<string, Expression>>();

  constructor(
    private readonly data: Data,
    /** The statuses that a service may fail with. */
    private readonly statuses: readonly number[],
    /** The codes that the project looks for in an error. */
    private readonly codes: readonly Expression[],
    private readonly isMysql: boolean,
  ) {}

  /** The script with one reply for each query that needs one, and with the fields that the code sought in them. */
  completed(script: Script, clues: Clues): Script {
    for (const query of clues.queries) this.learn(query);
    const filled = withWanted(script, clues, this.data, true);
    const given = groupBy(filled.filter(replyIn), nameOf);
    const counts = new Map<string, number>();
    const replies = clues.queries.flatMap((query) => {
      const count = counts.set(query.name, (counts.get(query.name) ?? 0) + 1).get(query.name) ?? 1;
      const known = given.get(query.name)?.[count - 1];
      const value = known || count > MAX_ALIKE ? undefined : this.usualFor(query);
      return known ?? (value ? stepFor(query.name, value) : []);
    });
    const others = filled.filter((step) => !isOfDatabase(nameOf(step)) && !OF_A_SERVICE.test(nameOf(step)));
    return [...replies, ...others];
  }

  /** The script with each reply in turn saying that there is no such thing, the last first. */
  denials(script: Script): Script[] {
    return script
      .flatMap((step, at) => {
        const { name = "", value } = replyIn(step) ?? {};
        const nothing = value && isOfDatabase(name) ? nothingLike(name, value) : undefined;
        return nothing ? [script.with(at, stepFor(name, nothing))] : [];
      })
      .reverse();
  }

  /** The script with each query in turn failing, or changing no row. */
  failures(script: Script, { queries }: Pick<Clues, "queries">): Script[] {
    return [...new Map(queries.map((query) => [query.name, query])).values()].flatMap(({ name }) => {
      const at = script.findIndex((step) => nameOf(step) === name);
      const values = OF_A_SERVICE.test(name)
        ? [
            ...this.statuses.map((status) => responseFor(name, record([]), status)),
            call(name === "fetch()" ? "Promise.reject" : "fail", ERROR),
          ]
        : [
            ...(/update|delete/i.test(name) && at < 0 ? [scalar(0)] : []),
            ...(at < 0 ? this.needlessUpdate(name) : []),
            ...(/^sql\.\w+\(\)$/.test(name) ? [] : [call("fail", ERROR)]),
            ...(/insert|update|delete/i.test(name)
              ? this.codes.map((code) => call("fail", errorWith(code)))
              : []),
          ];
      // A service that has failed once is answered as before when it is asked again.
      return values.map((value) =>
        script.toSpliced(Math.max(at, 0), Number(at >= 0 && isOfDatabase(name)), stepFor(name, value)),
      );
    });
  }

  /** MySQL and MongoDB tell when an update has found its row, and left it as it was. */
  private needlessUpdate(name: string): Expression[] {
    if (/^mongo\..*\.(?:update|replace)\w*\(/.test(name)) return [record([["modifiedCount", scalar(0)]])];
    return this.isMysql && name.startsWith("sql.update")
      ? [list([record([["changedRows", scalar(0)]])])]
      : [];
  }

  private usualFor(query: Query): Expression | undefined {
    const { name, text = "" } = query;
    const [kind, second = "", third = ""] = name.split(/\W/);
    if (OF_A_SERVICE.test(name)) return responseFor(name, record([]), 200);
    if (kind === "mongo") return this.mongoReplyTo(query, second, third);
    if (kind !== "sql" || !givesRows(query)) return undefined;
    const isOne =
      second !== "select" ||
      /\blimit 1\b/i.test(text) ||
      (valuesIn(query).size > 0 && !/\border by\b|\boffset\b/i.test(text));
    return list(
      (isOne ? [0] : [0, 1]).map((turn) =>
        rowFor(query, this.data, this.written.get(third) ?? new Map(), turn),
      ),
    );
  }

  private mongoReplyTo(
    { values: [filter] }: Query,
    collection: string,
    method: string,
  ): Expression | undefined {
    const documentAt = (turn: number): Expression => {
      const fields = [{ name: "_id", rule: "ObjectId" }, ...(this.data.formFor(collection)?.fields ?? [])];
      const demanded =
        filter?.kind === "record"
          ? filter.fields.filter(([key, { kind }]) => kind === "scalar" && /^\w+$/.test(key))
          : [];
      const written = turn === 0 ? [...(this.written.get(collection) ?? [])] : [];
      return [...written, ...demanded].reduce(
        (whole, [key, value]) => withField(whole, key, value),
        this.data.recordOf({ name: collection, fields }, "row", turn),
      );
    };
    if (/count/i.test(method)) return scalar(2);
    if (/^find(?:One|AndModify)/.test(method)) return documentAt(0);
    return /^(?:find|aggregate)$/.test(method) ? list([documentAt(0), documentAt(1)]) : undefined;
  }

  private learn(query: Query): void {
    const [kind, second = "", third = ""] = query.name.split(/\W/);
    const [table, document] = [kind === "sql" ? third : second, query.values[0]];
    if (!/insert/.test(query.name) || this.written.has(table)) return;
    const values = kind === "sql" ? [...valuesIn(query)] : document?.kind === "record" ? document.fields : [];
    this.written.set(table, new Map(values.filter(([key]) => /pass|hash|salt/i.test(key))));
  }
}

function errorWith(code?: Expression): Expression {
  return call("errorOf", scalar("Error"), scalar("unavailable"), withField(undefined, "code", code));
}

function nameOf(step: Step): string {
  return replyIn(step)?.name ?? "";
}

function stepFor(name: string, value: Expression): Step {
  return replyStep({ name, value, callbacks: [] });
}

function responseFor(name: string, data: Expression, status: number): Expression {
  const [text, code] = [call("JSON.stringify", data), ["status", scalar(status)] as const];
  if (name === "fetch()") return call("Promise.resolve", construct("Response", text, record([code])));
  return record([code, ["headers", record([["content-type", scalar("application/json")]])], ["body", text]]);
}

function nothingLike(name: string, value: Expression): Expression | undefined {
  const [row] = childrenOf(value);
  if (name.startsWith("sql.count") && row?.kind === "record")
    return list([record(row.fields.map(([key]) => [key, scalar(0)]))]);
  if (value.kind === "list") return row && name.startsWith("sql.insert") ? undefined : list([]);
  if (value.kind === "scalar") return value.value ? scalar(0) : undefined;
  return fieldIn(value, "_id") && scalar(null);
}
