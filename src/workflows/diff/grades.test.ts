import { both } from "../../core/both";
import { ranWith } from "../../core/outputs";
import { isExcused } from "./grades";

test.each([
  ["up('..')", '"<temp>/assay-1"', '"<home>/work"', true],
  ["up('../a')", '"C:\\\\Temp\\\\a"', '"<temp>/a"', true],
  ["route('/a/../b')", '"/b"', '"/a/b"', false],
  ["up('a')", '"/srv/a"', '"/srv/b"', false],
  ["up('..')", "threw Error: outside", '"/srv"', false],
  ["up('../a')", '"<project>/a"', '"/srv/a"', false],
  ["up('../a')", '["/srv/a", 1]', '["/opt/a", 2]', false],
  ["name(null)", "null", "undefined", true],
  ["name({})", "null", "undefined", false],
])("%s that gives %s and then %s is excused: %s", (step, before, after, excused) => {
  const outcomes = both((side) =>
    ranWith({ kind: "text", text: `> ${step}\n${{ before, after }[side]} \n` }),
  );
  expect(isExcused(JSON.stringify([step]), outcomes)).toBe(excused);
});
