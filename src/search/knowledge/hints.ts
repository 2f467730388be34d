// The old and new values in changed code are the likeliest to tell its two versions apart.
import type { Node } from "@babel/types";
import { nameOf } from "./nodes";

export interface Hints {
  readonly strings: readonly string[];
  readonly numbers: readonly number[];
  readonly patterns: readonly (readonly [source: string, flags: string])[];
  /** Fields that the code reads or declares. */
  readonly keys: readonly string[];
}

/** Every object has these, which code that keeps its data in one often forgets. */
export const INHERITED_KEYS = ["__proto__", "constructor", "toString", "hasOwnProperty"];
const MAX_TEXT = 60;
const MAX_LONG_TEXTS = 20;
/** The words before a change in a table often say where it lies. */
const WORDS_BEFORE = 3;
const MAX_WORDS = 12;

export function hintsIn(nodes: readonly Node[]): Hints {
  const all = <Value>(valueOf: (node: Node) => Value | undefined): Value[] => [
    ...new Set(nodes.map(valueOf).filter((value) => value !== undefined)),
  ];
  const texts = all((node) => (node.type === "StringLiteral" ? node.value : undefined));
  return {
    strings: [
      ...texts.filter(({ length }) => length <= MAX_TEXT),
      ...changedWordsIn(texts.filter(({ length }) => length > MAX_TEXT)),
      ...(nodes.some(mindsInheritance) ? INHERITED_KEYS : []),
    ],
    numbers: all((node) => (node.type === "NumericLiteral" ? node.value : undefined)),
    patterns: all((node) =>
      node.type === "RegExpLiteral" ? ([node.pattern, node.flags] as const) : undefined,
    ),
    keys: all((node) => (/MemberExpression$|^ObjectProperty$/.test(node.type) ? nameOf(node) : undefined)),
  };
}

/** The code tells an object's own keys from those that it inherits. */
function mindsInheritance(node: Node): boolean {
  if (node.type === "BinaryExpression") return node.operator === "in";
  if (node.type !== "MemberExpression") return false;
  const name = `${nameOf(node.object)}.${nameOf(node)}`;
  return /^Object\.(?:create|defineProperty|hasOwn)$|\.(?:hasOwnProperty|propertyIsEnumerable)$/.test(name);
}

/** A long text may be a table. These are the words around the place where each first parts from its nearest match. */
function changedWordsIn(texts: readonly string[]): string[] {
  const tables = texts.slice(0, MAX_LONG_TEXTS).map((text) => text.split(/[\s"',:;|{}[\]]+/));
  const words = tables.flatMap((own) => {
    const shared = tables.map((other) =>
      other === own ? 0 : own.findIndex((word, at) => word !== other[at]),
    );
    const from = Math.max(0, Math.max(...shared) - WORDS_BEFORE);
    return own.slice(from, from + MAX_WORDS);
  });
  return [...new Set(words)].filter(({ length }) => length > 0 && length <= MAX_TEXT);
}
