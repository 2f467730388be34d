// Nearly every test may run a changed line, as with a router. Those that are about it share its rarer words.
import type { Node } from "@babel/types";
import { wordsOf } from "../values/ordinary";

/** The changed code, and the rest of the functions that it lies in. */
export interface Surroundings {
  readonly changed: readonly Node[];
  readonly around: readonly Node[];
}

const WEIGHTS = { changed: 4, around: 1 };

/** The tests that are most like a change, the likeliest first. */
export function likeliest<Test extends { readonly file: string; readonly text: string }>(
  tests: readonly Test[],
  code: Surroundings,
): Test[] {
  const scores = new Map<Test, number>();
  for (const field of ["file", "text"] as const) {
    const words = new Map(tests.map((test) => [test, new Set(wordsOf(test[field]))]));
    for (const part of ["changed", "around"] as const)
      for (const word of wordsIn(code[part])) {
        const having = tests.filter((test) => words.get(test)?.has(word));
        const worth = WEIGHTS[part] * Math.log(tests.length / having.length);
        // A long text has many words by chance.
        for (const test of having)
          scores.set(test, (scores.get(test) ?? 0) + worth / Math.sqrt(words.get(test)?.size ?? 1));
      }
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([test]) => test);
}

function wordsIn(nodes: readonly Node[]): Set<string> {
  const texts = nodes.map((node) =>
    node.type === "Identifier" ? node.name : node.type === "StringLiteral" ? node.value : "",
  );
  return new Set(texts.flatMap(wordsOf));
}
