import { readScript } from "../../../core/script/read-script";
import { blamesTheScript } from "./repeated-keys";

const warning = (key) =>
  `Warning: Encountered two children with the same key, \`${key}\`. Keys should be unique`;

test.each([
  ["two records of one id", warning(7), "[{ id: 7 }, { id: 7 }]", true],
  ["a key that the code has repeated", warning(7), "[{ id: 7 }, { id: 8 }]", false],
  ["a key that is no id", warning("a"), "[{ id: 7, name: 'a' }, { id: 8, name: 'a' }]", false],
  ["code that copes with a repeated id", "left out 7", "[{ id: 7 }, { id: 7 }]", false],
])("%s", (_, log, items, isBlamed) => {
  expect(blamesTheScript(log, readScript([`render(List, { items: ${items} })`]))).toBe(isBlamed);
});
