import fc from "fast-check";
import { Revision } from "./revision";

const text = fc.array(fc.constantFrom("a\n", "b\n", "ab\n", "\n", "c")).map((lines) => lines.join(""));

test("taking every change gives the new text, and taking none the old", () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      const revision = new Revision(before, after);
      expect([revision.taking(() => false), revision.taking(() => true)]).toEqual([before, after]);
    }),
    { seed: 1 },
  );
});

test("a line taken after one that had no final newline is not glued to it", () => {
  expect(new Revision("apple", "apple\npear\n").taking(({ texts }) => texts.includes("pear"))).toBe(
    "apple\npear\n",
  );
});

test("CRLF is a change only where there is no other", () => {
  expect([...new Revision("a\r\nb\r\n", "a\nb\n").changes()]).toHaveLength(2);
  expect([...new Revision("a\r\nb\r\n", "a\nc\n").changes()]).toHaveLength(1);
});
