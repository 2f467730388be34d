import { transformSync } from "esbuild";
import { Switches } from "../../run/sandbox/switch-probes";
import { applyEdits } from "./edits";
import { mutantsOf, sourceOf } from "./mutants";
import { PROBE, probesFor, regionsOf, SWITCHES } from "./regions";
import { withSwitches } from "./switches";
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

const CONTEXTS = `
class Base { constructor(readonly size = 2 ** 3 / 4) {} get half() { return this.size >> 1 | 8 } }
class Box extends Base { label = "b" + 1; constructor(private depth: number) { super(depth + 1); this.label += "x" } }
enum Kind { Small = 1, Large = Small + 1 }
const log = [], named = () => 1, target = { min: 0 }
let i = 0
i++
;({ low: target.min, high: i = 7 } = { low: Math.min(1, 2) })
const [first = -1, ...rest] = [undefined, ...[2, 3]]
if (i > 6) if (i < 7) log.push("inner"); else log.push("else")
if (log.push(0), i) log.push([3, 4].map((n) => n > 3 ? n * 2 : -n).length && typeof missing)
try { null[i + 1]() } catch (error) { log.push(error.message) }
return [log, named.name, target, first, rest, new Box(1), new Box(3).half, Kind, \`\${i % 4}\`]`;

test.each([
  ["awkward code", AWKWARD],
  ["many contexts", CONTEXTS],
])("in %s, a mutant that is switched on does what it does when compiled", (_, text) => {
  const code = traced(text);
  const compile = (source) => new Function(PROBE, SWITCHES, transformSync(source, { loader: "ts" }).code);
  const run = (program, state = {}) => {
    let steps = 0;
    const probe = () => {
      if (++steps > 1000) throw new RangeError("endless");
    };
    try {
      return JSON.stringify(program(probe, Object.assign(new Switches(), state)));
    } catch (error) {
      return error.name;
    }
  };
  const [mutants, switches, infected] = [mutantsOf(code), new Map(), new Set()];
  const switched = compile(withSwitches(code, mutants, switches));

  expect(run(switched)).toMatch(/^["[]/);
  expect(run(switched)).toBe(run(compile(text)));
  expect(run(switched, { infected })).toBe(run(switched));
  expect(switches.size).toBeGreaterThan(0.8 * mutants.length);
  for (const [mutant, { number, isScouted }] of switches) {
    const alone = [sourceOf(mutant), run(compile(sourceOf(mutant)))];
    expect([sourceOf(mutant), run(switched, { on: number })]).toEqual(alone);
    // Skipping a mutant that scouting finds harmless must lose no kill.
    if (isScouted && !infected.has(number)) expect([sourceOf(mutant), run(switched)]).toEqual(alone);
  }
});
