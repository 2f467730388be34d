import { renamesBetween } from "./renames";
import { parseCode } from "./syntax";

test.each([
  [
    "a class that both sides have keeps its name",
    "class Cart {} class Till {}",
    "class Basket {} class Till {}",
    { Cart: "Basket" },
  ],
  [
    "short names are names too",
    "class Ok { a() {} } class No { a() {} }",
    "class No { a() {} } class Ok { a() {} }",
    {},
  ],
  [
    "each is matched by its members",
    "class Cart { add() {} } class Till { pay() {} }",
    "class Desk { pay() {} } class Bag { add() {} }",
    { Cart: "Bag", Till: "Desk" },
  ],
  [
    "a minifier may swap names",
    "class t { add() {} } class e { pay() {} }",
    "class e { add() {} } class t { pay() {} }",
    { t: "e", e: "t" },
  ],
  ["a class with nothing in common is another", "class Cart { add() {} }", "class Clock { tick() {} }", {}],
  [
    "a constructor function counts",
    "function Cart() { this.n = 0; }",
    "function Bag() { this.n = 0; }",
    { Cart: "Bag" },
  ],
])("%s", (_, before, after, expected) => {
  expect(renamesBetween({ before: [parseCode("a.js", before)], after: [parseCode("a.js", after)] })).toEqual(
    expected,
  );
});
