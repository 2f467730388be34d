import fc from "fast-check";
import { rowOf } from "./rows";
import { piecesOf } from "./words";

function marks(before, after, width = 160) {
  const row = rowOf({ number: 1, text: before }, { number: 1, text: after }, width);
  const markedIn = ({ spans }) => spans.filter(({ isChanged }) => isChanged).map(({ text }) => text);
  return { before: markedIn(row.before), after: markedIn(row.after), hasMore: row.hasMore };
}

test.each([200, 100_000])(
  "both ends of a line with %i fields between them are marked, and nothing else",
  (count) => {
    const line = (id, total) =>
      JSON.stringify({ id, ...Array.from({ length: count }, (_, at) => `word${at}`), total }).replace(
        "{",
        `{"n":${id},`,
      );
    expect(marks(line(1, 5).replace('"id":1,', ""), line(234, 6).replace('"id":234,', ""))).toEqual({
      before: ["1", "5"],
      after: ["234", "6"],
      hasMore: false,
    });
  },
);

test("70 changes in a line are all marked, and where they do not fit the row says so", () => {
  const line = (offset) => Array.from({ length: 70 }, (_, at) => `field=${1000 * offset + at}`).join(" ");
  expect(marks(line(1), line(2), 1000)).toMatchObject({ after: line(2).match(/\d+/g), hasMore: false });
  expect(marks(line(1), line(2)).hasMore).toBe(true);
});

test("in text with no spaces, only the changed character is marked", () => {
  expect(marks("今日は晴れています", "今日は曇れています")).toMatchObject({ before: ["晴"], after: ["曇"] });
});

test("a line's pieces always add up to it, and a row never hides that it changed", () => {
  const chunk = fc.tuple(
    fc.constantFrom("a", "b ", "12,", "😀", "語", "e\u0301"),
    fc.constantFrom(1, 2, 90, 3000),
  );
  const text = fc
    .array(chunk, { maxLength: 6 })
    .map((chunks) => chunks.map(([part, count]) => part.repeat(count)).join(""));
  const property = fc.property(text, text, text, text, (start, old, now, end) => {
    const line = { before: start + old + end, after: start + now + end };
    const pieces = [...piecesOf(line)];
    for (const side of ["before", "after"])
      expect(pieces.map((piece) => piece[side]).join("") === line[side]).toBe(true);
    const { before, after } = marks(line.before, line.after);
    expect(before.length + after.length > 0).toBe(old !== now);
    expect([...before, ...after].every((part) => part.isWellFormed())).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
