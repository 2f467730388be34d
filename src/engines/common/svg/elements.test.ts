import { element, escaped, group, path, text } from "./elements";

test("markup in a text stays text", () => {
  expect(text('</text><a b="&amp;">', { x: 1, y: 2 })).toBe(
    '<text x="1" y="2">&lt;/text&gt;&lt;a b=&quot;&amp;amp;&quot;&gt;</text>',
  );
});

test.each(["\0", "\x1B", "\n", "\uD800", "\uDC00", "\uFFFE", "\uFFFF"])("%j is replaced", (character) => {
  expect(escaped(`a${character}b`)).toBe("a\uFFFDb");
});

test("other scripts and emoji are kept", () => {
  expect(escaped("Zoë 山田 🎳")).toBe("Zoë 山田 🎳");
});

test("numbers have at most three decimals, and are never -0", () => {
  expect(element("rect", { x: -0.0001, y: 1 / 3 })).toBe('<rect x="0" y="0.333"/>');
  expect(path([[{ x: -0, y: 2 / 3 }]])).toBe('<path d="M0,0.667"/>');
});

test("each child has its own line", () => {
  expect(group({}, ["<a/>", "<b/>"])).toBe("<g>\n<a/>\n<b/>\n</g>");
});
