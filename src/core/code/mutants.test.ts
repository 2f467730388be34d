import { transformSync } from "esbuild";
import { applyEdits } from "./edits";
import { mutantsOf, sourceOf } from "./mutants";
import { PROBE, probesFor, regionsOf } from "./regions";
import { parseCode } from "./syntax";

function traced(source) {
  const code = parseCode("a.ts", source);
  return { ...code, regions: regionsOf(code, 0) };
}

test.each([
  ["x = a < b", ["a <= b", "a >= b", "true", "false"]],
  ["x = a * b", ["a / b"]],
  ["x = a || b", ["a && b", "false", "false"]],
  ["x += 0.5", ["x -= 0.5", "1.5", "-0.5"]],
  ["x = 'a' + b", ['""']],
  ["x = Math.min", ["max"]],
  ["x = y as 'kind' | 3", []],
  ["x = { 'key': require('module') }", []],
])("%s is deleted, or becomes %j", (source, replacements) => {
  expect(
    mutantsOf(traced(source))
      .map(({ text }) => text)
      .sort(),
  ).toEqual([";", ...replacements].sort());
});

const AWKWARD = `"use strict"
function f(a, b = 1) {
  let out = []
  outer: for (let i = 0; i < 3; i++) for (const j of [0, 1]) if (j) continue outer; else out.push(a-0, 5..toFixed(), 0 ** 2)
  switch (a) { case 1: out.push(hoisted()); default: do out.push(a ?? b ?? -1); while (!a) }
  return!a||b&&(a?[()=>a&&b]:1n)?out.join():\`\${a}\`
  function hoisted() { return class { static { out.push("s") } }.name }
}
return f(1)`;

test("probes change nothing that awkward code does", () => {
  const code = traced(AWKWARD);
  const run = (source) => new Function(PROBE, source)(() => undefined);
  expect(run(applyEdits(AWKWARD, probesFor(code.regions)))).toBe(run(AWKWARD));
});

test("every mutant of awkward code compiles, so that none is killed for nothing", () => {
  const mutants = mutantsOf(traced(AWKWARD));
  expect(mutants.length).toBeGreaterThan(50);
  for (const mutant of mutants) expect(() => transformSync(sourceOf(mutant), { loader: "ts" })).not.toThrow();
});
