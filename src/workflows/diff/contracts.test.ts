import { both } from "../../core/both";
import { parseCode } from "../../core/code/syntax";
import { ranWith } from "../../core/outputs";
import { newContractsIn } from "./contracts";

const fileOf = (texts) => ({ code: both((side) => parseCode("m.js", texts[side])) });
const files = [fileOf({ before: "refuse()", after: "new Empty()" }), fileOf({ before: "1", after: "2" })];

test.each([
  ["a class whose name came with the change", "Error {}", "Empty {}", true],
  ["a class that it does not name", "Error {}", "RangeError {}", false],
  ["another value", "{ left: 1 }", "{ left: 2 }", false],
  ["a new class and a lost log", "stderr: none left\nError {}", "Empty {}", false],
])("whether %s is a new contract", (_, before, after, expected) => {
  const texts = { before, after };
  const difference = both((side) => ranWith({ kind: "text", text: `> take(0)\n${texts[side]}\n` }));
  expect(newContractsIn({ files })(difference)).toBe(expected);
});
