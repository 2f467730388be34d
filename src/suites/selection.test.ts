import { Workspace } from "../../tests/workspace";
import { filesToOpen, scopeOf } from "./scope";
import { isSelected, requireAllMatched } from "./selection";

const project = new Workspace({
  "price.cases.js": "",
  "price.light.approved.txt": "",
  "price.lighter.approved.txt": "",
  "shop/till.cases.js": "",
  "shop/till.empty.approved.txt": "",
  "tt/config.a": "",
  "tt/testsuite.a": "",
});
const scopeFor = (...words) => scopeOf({ root: project.root }, words);
const stored = [...scopeFor().project.stored.values()].flat();

test.each([
  [[], ["price.light", "price.lighter", "shop/till.empty"], ["price", "shop/till", "tt/config.a"]],
  [["ligh"], ["price.light", "price.lighter"], ["price", "shop/till", "tt/config.a"]],
  [["price.light"], ["price.light"], ["price"]],
  [["price.cases.js"], ["price.light", "price.lighter"], ["price"]],
  [["shop/"], ["shop/till.empty"], ["shop/till"]],
  [["tt/config.a"], [], ["tt/config.a"]],
])("%j selects %j, and opens %j", (words, ids, files) => {
  const scope = scopeFor(...words);
  expect(stored.filter((each) => isSelected(each, scope.selection)).map(({ id }) => id)).toEqual(ids);
  expect(filesToOpen(scope).map(({ id }) => id)).toEqual(files);
});

test("a selection remembers nothing of what it has matched", () => {
  const { selection } = scopeFor("till");
  requireAllMatched(selection, stored);
  expect(() => requireAllMatched(selection, [])).toThrow('No case matches "till"');
});

test("each case is in exactly one shard", () => {
  const shardsOf = (each) =>
    [1, 2, 3].filter((index) => isSelected(each, { filters: [], shard: { index, count: 3 } }));
  expect(stored.map((each) => shardsOf(each).length)).toEqual([1, 1, 1]);
});
