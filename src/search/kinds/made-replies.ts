// Makes up what a spy or a service answers.
import type { Expected } from "../../core/clues";
import type { Reply } from "../../core/script/replies";
import { call, construct, list, record, scalar, type Expression } from "../../core/script/script";
import type { Chance } from "../chance";
import type { Knowledge } from "../knowledge";
import { ANY, type Shape } from "../knowledge/shapes";
import type { Maker, ValueContext } from "../values/maker";

const TEXT: Shape = { kind: "string" };
const LIST: Shape = { kind: "list", of: ANY };
const STATUSES = [200, 200, 200, 201, 400, 401, 404, 429, 500];

/** `name` is a call, such as `db.find()`, or a field. */
export function replyFor(
  name: string,
  expected: Expected | undefined,
  chance: Chance,
  maker: Maker,
  knowledge: Knowledge,
  context: ValueContext,
): Reply {
  const key = /([\w$]+)\W*$/.exec(name)?.[1] ?? "";
  const shape = expected === "string" ? TEXT : expected === "list" ? LIST : ANY;
  const anything = (): Expression => maker.make({ name: key, shape }, context, 1);
  if (!name.endsWith("()")) return { name, value: anything(), callbacks: [] };
  const data =
    shape !== ANY && chance.is(0.8)
      ? anything()
      : chance.one(
          record([]),
          record([]),
          list([record([])]),
          list([]),
          scalar(null),
          scalar(1),
          anything(),
          anything(),
        );
  const error = call("errorOf", scalar("Error"), scalar("no"), record([]));
  const fails = chance.is(0.2);
  if (expected === "callback") {
    const items = fails ? [error] : [scalar(null), data];
    return {
      name,
      value: scalar(undefined),
      callbacks: [{ callee: name.slice(0, -2), index: 0, isLater: true, items }],
    };
  }
  const status = ["status", scalar(chance.pick(STATUSES))] as const;
  const text = call("JSON.stringify", data);
  const value =
    name === "fetch()"
      ? construct("Response", text, record([status]))
      : /^https?\.request/.test(name)
        ? record([status, ["body", text]])
        : data;
  const isAsync = name === "fetch()" || knowledge.isAwaited(key);
  const promised = fails ? call("Promise.reject", error) : call("Promise.resolve", value);
  return { name, value: isAsync ? promised : fails ? call("fail", error) : value, callbacks: [] };
}
