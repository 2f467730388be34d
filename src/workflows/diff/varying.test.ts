import { differsSteadily } from "./varying";

test.each([
  ["a steady word beside a random one has changed", "a 12|b 12|c 12|d 12", "e 7|f 7|g 7|h 7", true],
  ["only the random word differs", "a 12|b 12|c 12|d 12", "e 12|f 12|g 12|h 12", false],
  ["it has begun to vary", "a|a|a|a", "a|b|c|d", true],
  ["it varies by process only on one side", "a|a|a|a", "b|b|c|c", true],
  ["a coin fell the same way four times", "a|a|a|a", "a|b|a|a", false],
  ["its length varies", "a|a b|a|a", "c|c|c d|c", false],
])("%s", (_, before, after, expected) => {
  const runsIn = (text) => text.split("|").map((run) => run.split(" "));
  expect(differsSteadily({ before: runsIn(before), after: runsIn(after) })).toBe(expected);
});
