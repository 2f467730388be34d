import { entryOf, refuse, type Setting } from "./setting";

export type Variables = Readonly<Partial<Record<string, string>>>;

// Unlike a shell, TextTest has no operators, globs or comments, which rules out the shell parsers.
const PIECE = /(\s+)|'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])|([^\s'"\\]+)|[^]/g;

/** An unknown variable stays as it is written. */
export function expand(text: string, variables: Variables): string {
  return text.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (written, bare?: string, braced?: string) => {
    const name = bare ?? braced;
    if (name === undefined) return "$";
    return (Object.hasOwn(variables, name) ? variables[name] : undefined) ?? written;
  });
}

export function splitWords(setting: Setting): string[] {
  const words: string[] = [];
  let isInWord = false;
  for (const [piece, gap, single, double, escaped, plain] of setting.value.matchAll(PIECE)) {
    if (gap === undefined) {
      const text = single ?? double?.replace(/\\(["\\])/g, "$1") ?? escaped ?? plain;
      words.push(
        (isInWord ? (words.pop() ?? "") : "") + (text ?? refuse(setting, `a ${piece} is left open`)),
      );
    }
    isInWord = gap === undefined;
  }
  return words;
}

/** The variables after the lines of some environment files. */
export function withEnvironment(inherited: Variables, lines: readonly Setting[]): Variables {
  return lines.map(entryOf).reduce<Variables>(
    (variables, { key, value }) => ({
      ...variables,
      [key]: value === "{CLEAR}" ? undefined : expand(value, { ...variables, [key]: variables[key] ?? "" }),
    }),
    inherited,
  );
}
