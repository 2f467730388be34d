import { both } from "../core/both";
import { parseCode } from "../core/code/syntax";
import { liftableIn, LIFTED, lifted } from "./lifting";

function lift(name, before, after = before) {
  const code = both((side) => parseCode(`/${side}.js`, { before, after }[side]));
  return lifted(code, [both((side) => liftableIn(code[side]).find((each) => each.name === name))]);
}

function copyOf(name, ...sources) {
  const module = { exports: {} };
  new Function("module", lift(name, ...sources).before.source)(module);
  return module.exports[LIFTED][name];
}

test("a function at the top keeps its file's names, and calls itself", () => {
  expect(
    copyOf("sum", "const STEP = 2; function sum(n) { return n > 0 ? n + sum(n - STEP) : 0; } // end")(5),
  ).toBe(9);
});

test("an inner function is given what it takes from outer ones, and nothing that it hides or only spells alike", () => {
  const tax = copyOf(
    "tax",
    "function shop(rate, net, total) { let calls; const tax = (net) => ({ total: net.total * rate + ++calls }); }",
  );
  expect([tax.length, tax(2, 10)({ total: 3 })]).toEqual([2, { total: 17 }]);
});

test("both sides are given what either takes", () => {
  const shop = (body) => `function shop(rate, fee) { function tax(net) { return ${body}; } }`;
  expect(copyOf("tax", shop("net * rate"), shop("net * rate + fee")).length).toBe(2);
});

test("a method is given its `this`, private fields included, but an inner function keeps its own", async () => {
  const source = `class Till { #sum; async #add(n) { return [(() => this.#sum + n)(), function () { return this; }.call(Math)]; } }`;
  expect(await copyOf("add", source)({ sum: 1 })(2)).toEqual([3, Math]);
});

test("each line of a copy leads back to its original", () => {
  const { source, origins } = lift("two", "\n\nfunction two() {\n  return 2;\n}\n").after;
  const line = source.split("\n").findLastIndex((text) => text.includes("return 2")) + 1;
  expect([line > 5, origins.get(line)]).toEqual([true, 4]);
});
