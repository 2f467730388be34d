import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { temporaryFolder } from "../../tests/workspace";
import { textFromBytes, textFromString, textToBytes } from "../core/lossless-text";
import { judge } from "./judge";
import { masterAt } from "./names";
import { promote } from "./promote";

const master = masterAt(path.join(temporaryFolder(), "a.b"), "txt");
const verdictOn = (value, exactLineEndings = false) =>
  judge(master, { kind: "text", text: textFromString(value) }, { exactLineEndings })?.verdict ?? "same";
const awkwardText = fc.string({
  unit: fc.constantFrom(..."a \r\n\0é😀\ufffd", "\ufeff", "\ud800", "\udcff"),
});

function approve(text) {
  fs.rmSync(master.approved, { force: true });
  verdictOn(text);
  promote(master);
}

test("any text passes once it is approved", () => {
  const passes = (text) => {
    approve(text);
    return verdictOn(text) === "same" && !fs.existsSync(master.received);
  };
  fc.assert(fc.property(fc.oneof(awkwardText, fc.string({ unit: "binary" })), passes), {
    seed: 1,
    numRuns: 300,
  });
});

test("any insertion into an approved text fails", () => {
  const fails = (start, inserted, end) => {
    approve(`a${start}${end}`);
    return verdictOn(`a${start}${inserted}${end}`, true) === "changed";
  };
  fc.assert(fc.property(awkwardText, awkwardText.filter(Boolean), awkwardText, fails), {
    seed: 1,
    numRuns: 300,
  });
});

test("any bytes survive being text", () => {
  const survives = (bytes) => textToBytes(textFromBytes(bytes)).equals(bytes);
  fc.assert(fc.property(fc.uint8Array({ maxLength: 30 }), survives), { seed: 1, numRuns: 2000 });
});

test.each([
  ["CRLF", Buffer.from("é\r\n😀\r\n")],
  ["a BOM", Buffer.from("\ufeffé\n😀\n")],
  ["UTF-16", Buffer.from("\ufeffé\r\n😀\r\n", "utf16le")],
  ["big-endian UTF-16", Buffer.from("\ufeffé\n😀\n", "utf16le").swap16()],
])("an approved file saved with %s still matches, and still only its own text", (_, bytes) => {
  fs.writeFileSync(master.approved, bytes);
  expect([verdictOn("é\n😀\n"), verdictOn("e\n😀\n")]).toEqual(["same", "changed"]);
});
