import path from "node:path";
import { ranWith, soleOutputOf } from "../../core/outputs";
import { asIfInPlace, relocated } from "./tree";
import { overlaid, versionOf } from "./version";

const [at, of] = [path.resolve("/copy/shop"), path.resolve("/home/shop")];
const tree = { root: at, copy: { at, of } };

test("a path into the original leads into the copy, and any other stays", () => {
  const files = [path.join(of, "a.js"), `${of}-other`, "a.js"];
  expect(files.map((file) => relocated(tree, file))).toEqual([path.join(at, "a.js"), `${of}-other`, "a.js"]);
});

test("the copy's path in an output reads as the original's", () => {
  expect(soleOutputOf(asIfInPlace(tree, ranWith({ kind: "text", text: `in ${at}` }))).text).toBe(`in ${of}`);
});

test("an overlay makes a new version, and leaves the old one as it was", () => {
  const traced = overlaid(versionOf(tree), Object.entries({ a: "traced", b: "traced" }));
  const mutant = overlaid(traced, [["a", "mutant"]]);
  expect([traced, mutant].map(({ overlay }) => [...overlay.values()])).toEqual([
    ["traced", "traced"],
    ["mutant", "traced"],
  ]);
});
