// Output that is near enough to what was expected passes for it.
import type { Both } from "./both";
import type { Output, Tolerance } from "./outputs";

/** Not the digits of a name, a date, a time, a version or an address. A decimal may have a unit after it. */
const NUMBER =
  /(?<![\w.#@/:-])(?:-?\d+\.\d+(?:e[+-]?\d+)?(?![\d_]|[.:/-]\d)|-?\d+(?:e[+-]?\d+)?(?![\w@]|[.:/-]\w))/gi;
/** JSON need not have a space after its colons. */
const BEFORE_A_VALUE = /(?<=":)(?=[-\d])/g;

export function isTolerance(value: unknown): boolean {
  const isAmount = ([key, amount]: [string, unknown]): boolean =>
    /^(?:numbers|pixels)$/.test(key) && typeof amount === "number" && amount >= 0 && amount < Infinity;
  return typeof value === "object" && value !== null && Object.entries(value).every(isAmount);
}

/** The received output, with whatever is near enough put back to what was expected. */
export function tolerated({ before, after }: Both<Output>, { numbers, pixels }: Tolerance): Output {
  if (before.kind === "text" && after.kind === "text" && numbers !== undefined) {
    const expected = before.text.split("\n");
    const lines = after.text
      .split("\n")
      .map((line, at) => (isNear(expected[at] ?? "", line, numbers) ? expected[at] : line));
    return { kind: "text", text: lines.join("\n") };
  }
  if (before.kind !== "bytes" || after.kind !== "bytes" || pixels === undefined) return after;
  const { pixelDifference } = require("./diff/pixels") as typeof import("./diff/pixels");
  const difference = pixelDifference(before.bytes, after.bytes);
  return difference?.kind === "same pixels" ||
    (difference?.kind === "repainted" && difference.count <= pixels)
    ? before
    : after;
}

function isNear(expected: string, received: string, tolerance: number): boolean {
  if (expected === received) return true;
  const [old = "", now = ""] = [expected, received].map((line) => line.replace(BEFORE_A_VALUE, "\n"));
  const others = now.match(NUMBER) ?? [];
  const isClose = (number: string, at: number): boolean =>
    number === others[at] ||
    // Past this, two different texts are one number. And 1.001 - 1 is not quite 0.001.
    (Math.abs(Number(number)) <= Number.MAX_SAFE_INTEGER &&
      Math.abs(Number(number) - Number(others[at])) <= tolerance * (1 + 1e-9));
  return old.replace(NUMBER, "\0") === now.replace(NUMBER, "\0") && (old.match(NUMBER) ?? []).every(isClose);
}
