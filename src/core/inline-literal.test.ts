import fc from "fast-check";
import { inlineCallsIn, textInLiteral, withInlineText } from "./inline-literal";

const AWKWARD = [
  "`",
  "${",
  "$",
  "\\",
  "\n",
  "\r\n",
  "\r",
  "\t",
  " ",
  "  ",
  "a",
  "\0",
  "\u2028",
  "\ufeff",
  "é",
  "😀",
  "\udc80",
  '"',
];
const text = fc.array(fc.constantFrom(...AWKWARD), { maxLength: 12 }).map((parts) => parts.join(""));
const layout = fc.record({
  indent: fc.constantFrom("", "    ", "\t\t"),
  end: fc.constantFrom("\n", "\r\n"),
  given: fc.constantFrom("", "`old`", "{}", "{}, 'old'"),
});

function written(wanted, { indent, end, given }) {
  const source = `{${end}${indent}expect(1).toMatchApprovedInline(${given});${end}}${end}`;
  return withInlineText(source, inlineCallsIn("a.js", source)[0], wanted);
}

/** What the language itself makes of the literal. */
function readBack(source) {
  let literal;
  new Function("expect", source)(() => ({ toMatchApprovedInline: (...given) => (literal = given.at(-1)) }));
  return textInLiteral(literal);
}

test("any text comes back exactly, in the file's own line ends, and from an editor that trims lines", () => {
  fc.assert(
    fc.property(text, layout, (wanted, style) => {
      const source = written(wanted, style);
      expect(source.replaceAll(style.end, "")).not.toMatch(/[\r\n]/);
      expect(readBack(source.replace(/[ \t]+$/gm, ""))).toBe(wanted);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("lines are indented with the call", () => {
  expect(written("a\n\n b", { indent: "  ", end: "\n", given: "" })).toContain(
    "Inline(`\n    a\n\n     b\n  `);",
  );
});
