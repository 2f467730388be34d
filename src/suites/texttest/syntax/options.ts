import type { Setting } from "./setting";
import { splitWords } from "./words";

const CLEAR = /\{CLEAR(?: ([^{}]*))?\}/;

/** The arguments that a test gets from its own options file and those of the suites above it, outermost first. */
export function inheritOptions(files: readonly Setting[]): string[] {
  return files.reduce<string[]>((inherited, { value, place }) => {
    const [clearing, cleared] = CLEAR.exec(value) ?? [];
    const kept =
      clearing === undefined
        ? inherited
        : without(inherited, cleared && splitWords({ value: cleared, place }));
    return combined(kept, splitWords({ value: value.replace(CLEAR, ""), place }));
  }, []);
}

function without(words: readonly string[], cleared: string[] | "" | undefined): string[] {
  if (!cleared) return [];
  const start = words.findIndex((_, index) =>
    cleared.every((word, offset) => words[index + offset] === word),
  );
  if (start >= 0) return words.toSpliced(start, cleared.length);
  // `{CLEAR -f a}` takes `a` out of `-f a,b`.
  const [flag = "", values = "", ...more] = cleared;
  const [list] = isFlag(flag) && words.includes(flag) && more.length === 0 ? valueAfter(words, flag) : [];
  if (list === undefined) return [...words];
  return words.with(
    words.indexOf(flag) + 1,
    list
      .split(",")
      .filter((value) => !values.split(",").includes(value))
      .join(),
  );
}

/** A repeated flag takes its new value in its old place. New flags go after the inherited flags, and other words last. */
function combined(inherited: readonly string[], own: readonly string[]): string[] {
  const words = [...inherited];
  const rest = [...own];
  for (const flag of new Set(own.filter((word) => isFlag(word) && inherited.includes(word)))) {
    const [old, now] = [valueAfter(words, flag), valueAfter(rest, flag)];
    words.splice(words.indexOf(flag) + 1, old.length, ...now.map((value) => joinedLists(old[0], value)));
    rest.splice(rest.indexOf(flag), 1 + now.length);
  }
  const firstOperand = rest.findIndex((word, index) => !isFlag(word) && !isFlag(rest[index - 1]));
  const operands = firstOperand < 0 ? [] : rest.splice(firstOperand);
  const lastFlag = words.findLastIndex(isFlag);
  return [...words.toSpliced(lastFlag < 0 ? 0 : lastFlag + 2, 0, ...rest), ...operands];
}

function valueAfter(words: readonly string[], flag: string): string[] {
  const next = words[words.indexOf(flag) + 1];
  return next && !isFlag(next) ? [next] : [];
}

/** Values with commas are lists, which add up. */
function joinedLists(old: string | undefined, now: string): string {
  return old !== undefined && (old + now).includes(",")
    ? [...new Set(`${old},${now}`.split(","))].join()
    : now;
}

function isFlag(word: string | undefined): boolean {
  return word?.startsWith("-") ?? false;
}
