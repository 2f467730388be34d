import path from "node:path";
import { ranWith, soleOutputOf } from "../../core/outputs";
import { asIfInPlace, relocated } from "./tree";
import { withSubstitutes, versionOf } from "./version";

const [at, of] = [path.resolve("/copy/shop"), path.resolve("/home/shop")];
const tree = { root: at, copy: { at, of } };

test("a path into the original leads into the copy, and any other stays", () => {
  const files = [path.join(of, "a.js"), `${of}-other`, "a.js"];
  expect(files.map((file) => relocated(tree, file))).toEqual([path.join(at, "a.js"), `${of}-other`, "a.js"]);
});

test("the copy's path in an output reads as the original's", () => {
  expect(soleOutputOf(asIfInPlace(tree, ranWith({ kind: "text", text: `in ${at}` }))).text).toBe(`in ${of}`);
});

test("substitutes make a new version, and leave the old one as it was", () => {
  const traced = withSubstitutes(versionOf(tree), Object.entries({ a: "traced", b: "traced" }));
  const mutant = withSubstitutes(traced, [["a", "mutant"]]);
  expect([traced, mutant].map(({ substitutes }) => [...substitutes.values()])).toEqual([
    ["traced", "traced"],
    ["mutant", "traced"],
  ]);
});
