import { steadyPartOf } from "./response-text";

const tagOf = (etag, text) =>
  steadyPartOf({ status: 403, headers: { etag }, body: Buffer.from(text), isCutShort: false }).headers.etag;

test.each([
  ["a page", "<pre>Error: no\n    at open (/app/shop.js:2:47)</pre>"],
  ["JSON", JSON.stringify({ stack: "Error: no\n    at /app/shop.ts:2:47" })],
])("an etag is left out if a stack shows in %s", (_, text) => {
  expect(tagOf('"644097522"', text)).toBeUndefined();
});

test.each(["Error: no", "opens at 10:30:00", "see shop.js:2:47"])("an etag is kept beside %j", (text) => {
  expect(tagOf('"v1"', text)).toBe('"v1"');
});
