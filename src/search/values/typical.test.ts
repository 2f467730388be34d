import { parseCode } from "../../core/code/syntax";
import { partsOf } from "../../core/script/script";
import { spell } from "../../core/script/spell";
import { Usage } from "../knowledge/usage";
import { Typical } from "./typical";

const [TEXT, NUMBER] = [{ kind: "string" }, { kind: "number" }];
const recordOf = (fields) => ({
  kind: "record",
  fields: Object.entries(fields).map(([name, shape]) => ({ name, shape })),
});

function typical(shape, source = "") {
  const names = { knows: () => false, instanceOf: () => undefined };
  return new Typical(new Usage([parseCode("a.js", source)]), names, 0).valueFor({ name: "things", shape });
}

test("a list has several different items", () => {
  const { items } = typical({ kind: "list", of: recordOf({ email: TEXT }) });
  expect(new Set(items.map((each) => spell(each))).size).toBe(3);
  expect(spell(items[0])).toBe(`{ email: "ann@example.com" }`);
});

test("a line's total agrees with its quantity and its price", () => {
  expect(spell(typical(recordOf({ quantity: NUMBER, price: NUMBER, total: NUMBER })))).toBe(
    "{ quantity: 3, price: 12.5, total: 37.5 }",
  );
});

test("a text that the code compares with is given, and so is another", () => {
  const plants = spell(
    typical({ kind: "list", of: recordOf({ species: TEXT }) }, `plant.species === "cactus"`),
  );
  expect(plants).toMatch(/"cactus".*"apple"/);
});

test("a shape that holds itself stays small", () => {
  const tree = { kind: "dictionary", of: { kind: "named", resolve: () => tree } };
  expect(partsOf([{ value: typical(tree) }]).length).toBeLessThan(100);
});
