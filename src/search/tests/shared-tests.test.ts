import { both } from "../../core/both";
import { parseCode } from "../../core/code/syntax";
import { sharedTestsOf } from "./shared-tests";

const OLD = `const { fee } = require("../fee");
describe("a fee", () => {
  beforeEach(() => reset());
  it("is low", () => fee(1));
});
it("is high", () => fee(9));`;

function sharedAfter(from, to) {
  const texts = { before: OLD, after: OLD.replace(from, to) };
  const shared = sharedTestsOf(both((side) => parseCode("a.test.js", texts[side])));
  if (shared !== undefined) expect(shared.split("\n")).toHaveLength(texts.after.split("\n").length);
  return shared;
}

test.each([
  ["a changed test", "fee(1)", "fee(2)", ["is high"]],
  ["a new test", '  it("is low"', '  it("is new",\n() => tax());\n  it("is low"', ["is low", "is high"]],
  ["the tests of a changed hook", "reset()", "clear()", ["is high"]],
  ["the tests of a new hook", "  beforeEach", "  before(() => open());\n  beforeEach", ["is high"]],
])("%s is left out", (_, from, to, kept) => {
  expect(sharedAfter(from, to).match(/is \w+/g)).toEqual(kept);
});

test("a name that only the new file imports or declares is gone", () => {
  expect(sharedAfter("const { fee }", "const rate = tax.rate;\nconst { fee, tax }")).not.toContain("tax");
});

test.each([
  ["another module", "../fee", "../fees"],
  ["another name", "{ fee }", "{ charge: fee }"],
  ["a new statement", "describe(", "setRate(2);\ndescribe("],
])("nothing is shared once all tests rest on %s", (_, from, to) => {
  expect(sharedAfter(from, to)).toBeUndefined();
});
