import { parseCode, placesIn } from "../../core/code/syntax";
import { isFunction } from "./flow-scopes";
import { Flows } from "./flows";
import { resolved, type Shape } from "./shapes";

function textOf(given: Shape | undefined): string {
  const shape = given && resolved(given);
  switch (shape?.kind) {
    case undefined:
      return "nothing";
    case "either":
      return shape.options.map(textOf).join("|");
    case "record":
      return `{${shape.fields.map((each) => `${each.name}${each.isOptional ? "?" : ""}: ${textOf(each.shape)}`).join(", ")}}`;
    case "list":
    case "function":
    case "json":
      return `${shape.kind}<${textOf(shape.of)}>`;
    case "dictionary":
      return `{[${shape.keyName ?? ""}]: ${textOf(shape.of)}}`;
    case "instance":
      return shape.name + shape.of.map((each) => `<${textOf(each)}>`).join("");
    case "constant":
      return shape.value.kind === "scalar" ? String(shape.value.value) : shape.value.kind;
    default: {
      const samples = "samples" in shape ? shape.samples : undefined;
      return (
        shape.kind + (samples ? `(${samples.map((each) => ("value" in each ? each.value : "")).join()})` : "")
      );
    }
  }
}

function read(source: string) {
  const code = parseCode("it.js", source);
  const first =
    code &&
    placesIn(code.program)
      .map(({ node }) => node)
      .find(isFunction)?.params[0];
  if (!code || !first) throw new Error(`No parameter in ${source}`);
  return { flows: new Flows([code]), first };
}

test.each([
  ["(x) => x", "any"],
  ["(x) => x * 2", "number"],
  ["(x) => x.trim()", "string"],
  ["(x) => x.getTime()", "Date"],
  ["(x) => x() * 2", "function<number>"],
  ["(x) => x ? 1 : 2", "boolean|any"],
  ["(x) => x && x.trim()", "string|null|undefined"],
  ["(x) => x.slice(1)", "string|list<any>"],
  ["(x) => x.length", "string|list<any>|any"],
  ["(x) => ['a', 'b'].includes(x)", "string(a,b)|any"],
  ["(x) => typeof x === 'string' ? x : x * 2", "number|string|any"],
  ["(x) => x.filter((a) => a.n > 1).map((a) => a.s.trim())", "list<{n: number(1), s: string}>"],
  ["(x, o) => x[o.playID].n * 2", "{[playID]: {n: number}}"],
  ["(x) => JSON.parse(x).n * 2", "json<{n: number}>"],
  ["(x) => x.find({ id: 1 })", "spy"],
  ["(...x) => Math.max(...x)", "number"],
  ["function f(x) { x = x.split(','); return x.map(g); }", "string"],
  ["function f(x) { return g({ a: x }); } function g({ a }) { return a * 2; }", "number"],
  ["function f(x) { return f(x); }", "any"],
  ["function f(x) { x.pay(); } class Till { pay() {} }", "Till"],
  [
    "class A { constructor(x) { this.x = x; } f(i) { this.x[i].n--; return this.x.length; } }",
    "list<{n: number}>|string",
  ],
  ["const D = { n: 3 }; (x) => ({ ...D, ...x }).n * 2", "{n?: number(3)|null|undefined}|null|undefined"],
])("%s expects %s", (source, expected) => {
  const { flows, first } = read(source);
  expect(textOf(flows.slotOf(first).shape)).toBe(expected);
});

test.each([
  ["async (db) => (await db.find(1)).n * 2", "Promise<{n: number}>"],
  ["(db) => db.find(1).then((a) => a.trim())", "Promise<string>"],
  ["async (db) => { const [a] = await Promise.all([db.find(1)]); return -a; }", "Promise<number>"],
  ["(db) => db.find(1, (err, rows) => rows.map((a) => -a))", "list<number>"],
  ["function find(x) {} find(1).trim()", "nothing"],
])("in %s, find gives %s", (source, expected) => {
  expect(textOf(read(source).flows.resultOf("find"))).toBe(expected);
});

test.each([
  ["(x) => g(x); const g = (y) => Array.isArray(y)", true],
  ["(x) => isPaid(x); const isPaid = (y) => y.paid", false],
])("in %s, the type is tested: %s", (source, expected) => {
  const { flows, first } = read(source);
  expect(flows.isTested(first)).toBe(expected);
});
