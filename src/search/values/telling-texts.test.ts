import { Chance } from "../chance";
import { tellingTexts } from "./telling-texts";

const textsFor = (...patterns) =>
  tellingTexts(
    patterns.map(({ source, flags }) => [source, flags]),
    new Chance(1),
  );

test("only texts that tell two versions of a pattern apart are kept", () => {
  const texts = textsFor(/^id-[A-z]$/, /^id-[A-Za-z]$/);
  expect(texts).toHaveLength(5);
  for (const text of texts) expect(text).toMatch(/^id-[[\\\]^_`]$/);
});

test.each([
  ["has not changed", [/^id-\d$/, /^id-\d$/]],
  ["is only spelt anew", [/^id-\d$/, /^id-[0-9]$/]],
  ["has no counterpart", [/^id-\d$/, /[a-c]{2}/]],
  ["backtracks for ever", [/^(?:a+)+b(?:a{40})?/, /^(?:a+)+b(?:a{40})?|a{39}/]],
])("there are none for a pattern that %s", (_, patterns) => {
  expect(textsFor(...patterns)).toEqual([]);
});
