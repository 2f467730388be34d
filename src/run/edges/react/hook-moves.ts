import { isObject } from "../../../core/print/reflection";
import { call, scalar, type Step } from "../../../core/script/script";

/** A call of each function that a hook has returned. The search fills in the arguments. */
export function movesOfHook(returned: unknown): Step[] {
  const members =
    typeof returned === "function"
      ? [["", returned] as const]
      : isObject(returned)
        ? Object.entries(returned)
        : [];
  return members.flatMap(([key, member]) =>
    typeof member === "function"
      ? { value: call("invoke", scalar(key), ...(member.length > 0 ? [scalar("")] : [])) }
      : [],
  );
}
