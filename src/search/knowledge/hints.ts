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

const MAX_TEXT = 60;

export function hintsIn(nodes: readonly Node[]): Hints {
  const all = <Value>(valueOf: (node: Node) => Value | undefined): Value[] => [
    ...new Set(nodes.map(valueOf).filter((value) => value !== undefined)),
  ];
  return {
    strings: all((node) =>
      node.type === "StringLiteral" && node.value.length <= MAX_TEXT ? node.value : undefined,
    ),
    numbers: all((node) => (node.type === "NumericLiteral" ? node.value : undefined)),
    patterns: all((node) =>
      node.type === "RegExpLiteral" ? ([node.pattern, node.flags] as const) : undefined,
    ),
    keys: all((node) => (/MemberExpression$|^ObjectProperty$/.test(node.type) ? nameOf(node) : undefined)),
  };
}
