import fc from "fast-check";
import { draw } from "../../core/draw";
import { asExample } from "../inputs";
import { Budget } from "./budget";
import { shrink, shrinksOf } from "./shrinking";

async function smallest(arbitrary, start, isShown) {
  const findFirst = async (candidates) => candidates.find(({ input }) => isShown(JSON.parse(input)));
  const source = (origin, count) => draw(arbitrary, origin, count);
  return JSON.parse((await shrink(asExample(JSON.stringify(start)), shrinksOf(source), findFirst)).input);
}

test("a number shrinks to the boundary", async () => {
  expect(await smallest(fc.nat(9999), 8000, (n) => n > 700)).toBe(701);
});

test("a field shrinks again once another has made room", async () => {
  const pair = fc.record({ a: fc.nat(99), b: fc.nat(99) });
  expect(await smallest(pair, { a: 90, b: 80 }, ({ a, b }) => a > b && b >= 3)).toEqual({ a: 4, b: 3 });
});

test("an array that may not be empty loses its last items", async () => {
  expect(await smallest(fc.array(fc.nat(), { minLength: 1 }), [7, 0, 0], ([first]) => first === 7)).toEqual([
    7,
  ]);
});

test("it stops when its budget is spent", async () => {
  const oneLess = ({ input }) => [[asExample(String(input - 1))]];
  const { input } = await shrink(asExample("100"), oneLess, async ([first]) => first, new Budget(7));
  expect(input).toBe("93");
});
