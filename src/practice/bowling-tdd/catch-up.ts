// What a pair who skip a step are given: the simplest code that meets it.
import type { Files } from "../exercise";

function scorer(body: string): Files {
  const heading = "/** The score so far, given the pins that each ball has knocked down. */";
  return { "src/score.ts": `${heading}\nexport function score(rolls: number[]): number {\n${body}\n}\n` };
}

const FIRST_FRAME = `  if (rolls.length === 0) return 0;
  const [first = 0, second = 0, third = 0] = rolls;`;
const SPARE_OR_OPEN = `  const bonus = first + second === 10 ? third : 0;
  return first + second + bonus + score(rolls.slice(2));`;

export const newGame = scorer("  return 0;");
export const openFrames = scorer("  return rolls.reduce((total, pins) => total + pins, 0);");
export const spares = scorer(`${FIRST_FRAME}\n${SPARE_OR_OPEN}`);
export const strikes = scorer(
  `${FIRST_FRAME}\n  if (first === 10) return first + second + third + score(rolls.slice(1));\n${SPARE_OR_OPEN}`,
);
