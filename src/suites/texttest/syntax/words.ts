import { entryOf, refuse, type Setting } from "./setting";

export type Variables = Readonly<Partial<Record<string, string>>>;

// Unlike a shell, TextTest has no operators, globs or comments, which rules out the shell parsers.
const PIECE = /(\s+)|'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])|([^\s'"\\]+)|[^]/g;

const REFERENCE = /\$(?:\$|(\w+)|\{(\w+)\})/g;

/** An unknown variable stays as it is written. */
export function expand(text: string, variables: Variables): string {
  return text.replace(REFERENCE, (written, bare?: string, braced?: string) => {
    const name = bare ?? braced;
    if (name === undefined) return "$";
    return valueIn(variables, name) ?? written;
  });
}

function valueIn(variables: Variables, name: string): string | undefined {
  return Object.hasOwn(variables, name) ? variables[name] : undefined;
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

/**
 * The variables after some environment files, and then `fixed` ones. A variable's own name in its value means its
 * earlier value. Any other name means that variable's last one.
 */
export function withEnvironment(
  inherited: Variables,
  files: readonly (readonly Setting[])[],
  fixed: Variables,
): Variables {
  const written = new Map<string, string>();
  for (const lines of files) {
    for (const [name, value] of new Map(lines.map(entryOf).map(({ key, value }) => [key, value]))) {
      const earlier = written.get(name) ?? valueIn(inherited, name)?.replaceAll("$", () => "$$");
      written.set(
        name,
        value.replace(REFERENCE, (text, bare, braced) =>
          (bare ?? braced) === name && earlier !== "{CLEAR}" ? (earlier ?? "") : text,
        ),
      );
    }
  }
  const valueOf = (name: string, outer: readonly string[]): string | undefined => {
    const value = Object.hasOwn(fixed, name) ? undefined : written.get(name);
    if (value === undefined) return valueIn({ ...inherited, ...fixed }, name);
    if (value === "{CLEAR}" || outer.includes(name)) return undefined;
    const names = Array.from(value.matchAll(REFERENCE), ([, bare, braced]) => bare ?? braced ?? "");
    return expand(value, Object.fromEntries(names.map((inner) => [inner, valueOf(inner, [...outer, name])])));
  };
  return {
    ...inherited,
    ...Object.fromEntries(Array.from(written.keys(), (name) => [name, valueOf(name, [])])),
    ...fixed,
  };
}
