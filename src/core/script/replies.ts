// The step `reply("db.find()", value, …callbacks)`, which gives a spy's call or field its value.
import { sourceOfFunction } from "../print/reflection";
import {
  call,
  isCallOf,
  record,
  scalar,
  type Expression,
  type Field,
  type Script,
  type Step,
} from "./script";

/** A reply of this name gives the command line, after the program's own name. */
export const ARGUMENTS = "process.argv";

/** A call of a function that the code gave to `callee`: the first such, unless `index` says otherwise. */
export interface CallBack {
  readonly callee: string;
  readonly index: number;
  readonly isLater: boolean;
  readonly items: readonly Expression[];
}

export interface Reply {
  readonly name: string;
  readonly value: Expression;
  /** How long its promise or response takes, written as `{ after: 2 }`. Answers that overlapped keep their order by this. */
  readonly afterMs?: number;
  /** The arguments of the call that it answers, written as `{ given: [7] }`. */
  readonly given?: Expression;
  readonly callbacks: readonly CallBack[];
}

export function replyIn({ value: step }: Step): Reply | undefined {
  if (!isCallOf(step, "reply")) return undefined;
  const [name, value = scalar(undefined), ...others] = step.items;
  const callbacks = others.flatMap((each): CallBack[] => {
    if (each.kind !== "call") return [];
    const [target, ...items] = each.items;
    const [, callee = "", count = "1"] = /^(.*?)(?: (\d+))?$/s.exec(textOf(target)) ?? [];
    return [{ callee, index: Number(count) - 1, isLater: each.path.join() === "callLater", items }];
  });
  const options = new Map(others.flatMap((each) => (each.kind === "record" ? each.fields : [])));
  const afterMs = options.has("after") ? Number(textOf(options.get("after"))) || 0 : undefined;
  return { name: textOf(name), value, afterMs, given: options.get("given"), callbacks };
}

export function replyStep({ name, value, afterMs, given, callbacks }: Reply): Step {
  const calls = callbacks.map(({ callee, index, isLater, items }) =>
    call(
      isLater ? "callLater" : "callNow",
      scalar(index === 0 ? callee : `${callee} ${index + 1}`),
      ...items,
    ),
  );
  const options: Field[] = [
    ...(given === undefined ? [] : [["given", given] as const]),
    ...(afterMs === undefined ? [] : [["after", scalar(afterMs)] as const]),
  ];
  return {
    value: call("reply", scalar(name), value, ...calls, ...(options.length > 0 ? [record(options)] : [])),
  };
}

/** The replies before a script's first call hold while the module loads, too. */
export function openingRepliesOf(script: Script): Script {
  const first = script.findIndex(
    ({ value }) =>
      !isCallOf(value, "reply") && !isCallOf(value, "seedRandom") && !isCallOf(value, "setClock"),
  );
  return script.slice(0, first < 0 ? undefined : first).filter(replyIn);
}

/** Whether its command line and variables are only words, as from a shell, and it has a step that could show them. */
export function hasRealSurroundings(script: Script): boolean {
  if (!script.some(replyIn)) return true;
  const isWord = (value: Expression): boolean =>
    value.kind === "scalar" && (typeof value.value === "string" || Number.isFinite(value.value));
  const isReal = ({ name, value }: Reply): boolean =>
    name === ARGUMENTS ? value.kind === "list" && value.items.every(isWord) : isWord(value);
  const given = script
    .flatMap((step) => replyIn(step) ?? [])
    .filter(({ name }) => name === ARGUMENTS || name.startsWith("process.env."));
  return given.length === 0 || (given.every(isReal) && !script.every(replyIn));
}

/** The arguments that a callee might call back. A class is not one. */
export function functionsIn(parameters: readonly unknown[]): ((...parameters: unknown[]) => unknown)[] {
  return parameters.filter(
    (each): each is () => unknown =>
      typeof each === "function" && !/^(?:class\b|function [A-Z])/.test(sourceOfFunction(each)),
  );
}

function textOf(expression: Expression | undefined): string {
  return expression?.kind === "scalar" ? String(expression.value) : "";
}
