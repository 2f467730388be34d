import { transformSync } from "esbuild";
import { Switches } from "../../run/sandbox/switch-probes";
import { applyEdits } from "./edits";
import { basicMutantsOf, mutantsOf, sourceOf } from "./mutants";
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
    basicMutantsOf(traced(source))
      .map(({ text }) => text)
      .sort(),
  ).toEqual([";", ...replacements].sort());
});

function slipsIn(source) {
  const code = traced(source);
  const edited = (mutants) => mutants.map((mutant) => applyEdits(source, [mutant]));
  const basic = edited(basicMutantsOf(code));
  return edited(mutantsOf(code)).filter((text) => !basic.includes(text));
}

test.each([
  ["x -= y", ["x = y"]],
  ["x = await y", ["x = y"]],
  ["async () => await y", []],
  ["f(a, a, b, c)", ["f(a, b, a, c)"]],
  ["Math.max(a, b), f(a, () => b, ...c)", []],
  ["x = a * b / c", ["x = c / (a * b)"]],
  ["o.a = o.b + o.c + o.d()", ["o.a = o.c + o.c + o.d()", "o.a = o.b + o.b + o.d()"]],
  ["const LO = 1, HI = 2; x = { HI, a: HI }", ["const LO = 1, HI = 2; x = { HI, a: LO }"]],
  ["enum E { A, B } x = E.A", ["enum E { A, B } x = E.B"]],
  ["for (x of y);", ["for (x of [...y].slice(0, 1));"]],
  ["for (let i = 1; i < n; );", ["for (let i = 1; i < n && i === 1; );"]],
  ["x?.map(f)", ["x?.slice(0, 1).map(f)"]],
  ["app.get(path, a, b, c)", ["app.get(path, b, c)", "app.get(path, a, c)"]],
  ["f({ a, ...b, c, })", ["f({ ...b, c, })", "f({ a, ...b, })"]],
  ["for (;;) break", ["for (;;) continue;"]],
  ["for (;;) switch (a) { default: break; continue }", ["for (;;) switch (a) { default: break; break; }"]],
  ["x = [a != 1, a === 1, a !== 0]", ["x = [a > 1, a === 1, a !== 0]", "x = [a != 1, a <= 1, a !== 0]"]],
  ["x = a ?? b ?? 0", ["x = (a || b) ?? 0"]],
  ["x = [...a].sort(f)", ["x = [...a].sort()", "x = a.sort(f)"]],
  ["x = a.slice(), { ...b }", ["x = a, { ...b }", "x = a.slice(), b"]],
  ["a.replaceAll(b, b).getUTCDay()", ["a.replaceAll(b, b).getDay()", "a.replace(b, b).getUTCDay()"]],
  ["{ if (a) b(); else if (c) d() }", ["{ if (a) b();;if (c) d() }"]],
  ["a()\nawait (b)", []],
])("the slips in %s are %j", (source, slips) => {
  expect(slipsIn(source)).toEqual(slips);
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

const SLIPPERY = `
const LOW = 1, HIGH = 5, log = [], box = { w: 2, h: 3 }, sizes = [10, 9, 2]
const app = { use: (...all) => log.push(all) }
let sum = 0
for (const n of sizes) { if (n > 9) continue; sum += n - box.w / box.h; if (n < HIGH) break }
for (let i = 0; i < 3; i++) if (i === LOW) break; else log.push(i)
{ if (sum > 1) log.push("a"); else if (sum > 2) log.push("b"); else log.push("c") }
app.use("/", LOW, { deep: true, limit: sum && HIGH, /* last */ }, 4)
log.push([...sizes].sort((a, b) => a - b).map((n) => (n % 2 ?? 7)), "a-a".replaceAll("a", "b"))
return [log, sum, sizes.slice().reverse(), sizes]`;

test.each([
  ["code with room for slips", SLIPPERY],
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
