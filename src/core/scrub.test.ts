import { roundNumbers, scrubDates, scrubGuids, scrubPattern } from "./scrub";

const [A, B] = ["123e4567-e89b-12d3-a456-426614174000", "00000000-0000-0000-0000-00000000000F"];

test("equal values get equal numbers, and each text starts again at 1", () => {
  expect(scrubGuids(`${A} ${B} ${A}`)).toBe("<guid_1> <guid_2> <guid_1>");
  expect(scrubGuids(B)).toBe("<guid_1>");
});

test("very many different GUIDs are scrubbed", () => {
  const guids = Array.from({ length: 100_000 }, (_, n) => A.slice(0, -6) + String(n).padStart(6, "0"));
  expect(scrubGuids(guids.join()).endsWith("<guid_100000>")).toBe(true);
});

test("dates and timestamps go, and what only resembles them stays", () => {
  expect(scrubDates("2024-02-29, 2024-02-29T12:00:00.5+01:00, 2024-13-01, 12024-02-29")).toBe(
    "<date_1>, <date_2>, 2024-13-01, 12024-02-29",
  );
});

test("a pattern applies everywhere, and its label is plain text", () => {
  expect(scrubPattern(/\d*/, "$&")("a 12 b 7")).toBe("a <$&_1> b <$&_2>");
});

test.each([
  ["0.30000000000000004 2.9999999 3 10.001", "0.3 3 3 10"],
  ["-0.001 1-0.001 -1.256 1.5e-9", "0 1-0 -1.26 0"],
  ["1.2.3456 v1.2345 10.0.0.1", "1.2.3456 v1.2345 10.0.0.1"],
  ["1.2345ms, 1.2345.", "1.23ms, 1.23."],
])("roundNumbers(2) turns %s into %s", (text, rounded) => {
  expect(roundNumbers(2)(text)).toBe(rounded);
});
