import { designOf } from "./design";
import { parseCode } from "./syntax";

test("the measures of a small function, counted from their definitions", () => {
  const source = `function count(rows) {
    let total = 0;
    for (const row of rows) {                    // 1
      if (row.a && row.b && row.c) {             // 2, and 1 for the chain
        total += row.price;
      } else if (row.d) {                        // 1
        total += row.price;
      } else {                                   // 1
        total += row.e ? 1 : 2;                  // 3
      }
    }
    return total;
  }
  const other = (n) => (n ? 1 : 0);`;
  expect(designOf([parseCode("a.js", source)])).toEqual({
    deepestNesting: 3,
    longestFunction: 13,
    cognitiveComplexity: 9,
    repeatedLines: 1,
  });
});
