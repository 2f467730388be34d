// Shows a query, and takes its answer from the script.
import { attempt, Thrown } from "../../core/print/reflection";
import { scalar, type Expression } from "../../core/script/script";
import { expressionOf } from "../record/values";
import { running } from "../running";

export interface Question {
  /** The name of its reply, such as `sql.select.orders()`. */
  readonly name: string;
  readonly text?: string;
  readonly values: readonly unknown[];
  /** What a reply's `given` must be to answer it. The default is the values. */
  readonly given?: readonly unknown[];
  readonly line: (show: (value: unknown) => string) => string;
}

/** Gives `undefined` if the script has no reply. Like a real answer, it comes on a later turn. */
export async function ask({ name, text, values, given = values, line }: Question): Promise<unknown> {
  const current = running("A database");
  const { replies, clues } = current;
  current.say(line);
  clues?.queries.push({ name, text, values: values.map(spelled) });
  const reply = attempt(() => replies?.take(name, given)?.value);
  // A promise that is to fail must have a listener from the start.
  const [outcome] = await Promise.allSettled([reply, new Promise((resolve) => setImmediate(resolve))]);
  if (outcome.status === "rejected") throw outcome.reason;
  if (reply instanceof Thrown) throw reply.error;
  return outcome.value;
}

/** Answers through the callback, if the last parameter is one, and otherwise with the promise. */
export function inEitherForm(
  parameters: readonly unknown[],
  answer: Promise<unknown>,
  ...more: unknown[]
): Promise<unknown> | undefined {
  const done = parameters.findLast((each) => each !== undefined);
  if (typeof done !== "function") return answer;
  // What the callback throws is no failure of the query.
  const callBack = (...results: unknown[]): void => process.nextTick(done, ...results);
  answer.then((result) => callBack(null, result, ...more), callBack);
  return undefined;
}

function spelled(value: unknown): Expression {
  const expression = attempt(() => expressionOf(value));
  return expression instanceof Thrown || expression === undefined
    ? scalar(undefined)
    : (expression as Expression);
}
