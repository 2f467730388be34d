import { withoutRepeatedVariables } from "./environment";

const set = (name, value) => `reply("process.env.${name}", "${value}")`;

test("a variable is set again only when its value changes, even back to an earlier one", () => {
  const [a, b, other] = [set("MODE", "a"), set("MODE", "b"), set("MODE_2", "a")];
  expect(withoutRepeatedVariables([a, other, "go()", a, "go()", b, other, a])).toEqual([
    ...[a, other, "go()", "go()"],
    ...[b, a],
  ]);
});
