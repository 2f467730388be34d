import fc from "fast-check";
import { explainText } from "./explain";
import { AT_A_GLANCE } from "./hunks";
import { diffLines, splitLines } from "./line-diff";

const explain = (before, after) => explainText(before, after, AT_A_GLANCE);
const rows = (count, row) => Array.from({ length: count }, (_, n) => `${row(n)}\n`).join("");

test("the blocks of a diff turn one text into the other", () => {
  const lines = fc
    .string({ unit: fc.constantFrom("a", "b", "\n"), maxLength: 40, size: "max" })
    .map(splitLines);
  const rebuilds = (before, after) => {
    const rebuilt = [...before];
    for (const { beforeStart, beforeEnd, afterStart, afterEnd } of diffLines(
      before,
      after,
    ).blocks.toReversed()) {
      rebuilt.splice(beforeStart, beforeEnd - beforeStart, ...after.slice(afterStart, afterEnd));
    }
    expect(rebuilt).toEqual(after);
  };
  fc.assert(fc.property(lines, lines, rebuilds), { seed: 1, numRuns: 1000 });
});

test.each([
  ["a ruled heading", "== one ==\nx\n== two ==\nx\ny 1\n", "two"],
  ["a bracketed heading", "[db]\nx\ny 1\n", "[db]"],
  ["the parent of an indented line", "Order 7\n  x\n  y 1\n", "Order 7"],
  ["the start of a paragraph", "x\n\nInvoice 3\nx\ny 1\n", "Invoice 3"],
  ["nothing in plain lines", "x\ny 1\n", undefined],
])("the section is %s", (_, text, heading) => {
  expect(explain(text, text.replace("y 1", "y 2")).hunks[0].heading).toBe(heading);
});

test("it finds what the changed lines share, in whole words", () => {
  expect(explain("Aged Brie, 11\nx\nAged Brie, 12\n", "Aged Brie, 13\nx\nAged Brie, 14\n").shared).toEqual({
    position: "start",
    text: "Aged Brie",
  });
  expect(explain("1 fire a\n2 b\n3 fire c\n4 d\n", "1 fire x\n2 b\n3 fire y\n4 d\n").shared).toEqual({
    position: "within",
    text: "fire",
  });
});

test("only the changed words are marked, even far along a line", () => {
  const [{ after }] = explain(`${"x ".repeat(5000)}old end`, `${"x ".repeat(5000)}new end`).hunks[0].rows;
  expect(after.spans.filter((span) => span.isChanged)).toEqual([{ text: "new", isChanged: true }]);
});

test.each([
  ["cat", "c\u0430t", { kind: "look-alike", column: 2, before: 0x61, after: 0x430 }],
  ["é", "e\u0301", { kind: "look-alike", column: 1 }],
  ["😀a", "😀\u200ba", { kind: "hidden character", column: 2, after: 0x200b }],
  ["x\na\n", "x\na\r\n", { kind: "line ending", line: 2 }],
])("%j against %j is named", (before, after, invisible) => {
  expect(explain(before, after).invisibles).toMatchObject([invisible]);
});

test("a visible change is not called invisible", () => {
  expect(explain("cat 1\n", "cat 2\n").invisibles).toEqual([]);
});

test.each([
  ["changed", (n) => `row ${n}!`, { changed: 50_000, isReordered: false }],
  ["shuffled", (n) => `row ${(n * 7919) % 50_000}`, { isReordered: true }],
])("50,000 %s lines give a bounded explanation", (_, row, expected) => {
  const explanation = explain(
    rows(50_000, (n) => `row ${n}`),
    rows(50_000, row),
  );
  expect(explanation).toMatchObject({ ...expected, isComplete: false });
  expect(explanation.hunks.flatMap((hunk) => hunk.rows).length).toBeLessThan(20);
});

test("one change deep in a long text has its true line number", () => {
  const text = rows(50_000, (n) => `row ${n}`);
  expect(explain(text, text.replace("row 40000\n", "row x\n"))).toMatchObject({
    changed: 1,
    totalLines: 50_000,
    hunks: [{ line: 40_001 }],
  });
});
