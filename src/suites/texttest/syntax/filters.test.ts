import { parseConfig } from "./config";
import { settingsIn } from "./setting";
import { OutputFilters, requireValidFilters } from "./filters";

const filtersOf = (config) =>
  new OutputFilters(
    parseConfig(settingsIn(config, "config.a"), () => []),
    { sandbox: "/tmp/my box/01Jan000000/Suite/Test", testPath: "Suite/Test" },
  );
const lines = (text) => (text === "" ? "" : `${text.replaceAll(";", "\n")}\n`);

test.each([
  ["pid", "a;pid 1;b", "a;b"],
  ["a.c (x)", "abc x;a.c (x)", "abc x"],
  ["^b.d$", "bad;a bad", "a bad"],
  ["x|y", "x;y;z", "z"],
  ["C++ (", "C++ (;C", "C"],
  ["(?i)PID", "pid;x", "x"],
  ["\\Aa{,2}[]x]\\w$", "aa]é;aaax1", "aaax1"],
  ["\\d+{REPLACE $& N}", "1 and 22", "$& N and $& N"],
  ["took (\\d+) (?P<unit>m?s){REPLACE \\g<unit>\\1}", "it took 5 ms.", "it ms5."],
  ["secret{REPLACE \\1}", "a secret", "a \\1"],
  ["at{WORD 2}", "at  noon today;other words", "at  today;other words"],
  ["at{WORD 2+}", "at noon today", "at"],
  ["at{WORD -1}{REPLACE X}", "at noon today", "at noon X"],
  ["at{WORD 9}", "at noon", "at noon"],
  ["{LINE 2}", "a;b;c", "a;c"],
  ["{LINE 2}{REPLACE x}", "a;b;c", "a;x;c"],
  ["b{LINES 2}", "a;b;c;d", "a;d"],
  ["c{PREVLINES 1}", "a;b;c;d", "a;d"],
  ["a{PREVLINES 5}", "a;b", "b"],
  ["a{MATCH 2}", "a1;a2;a3", "a1;a3"],
  [
    "{INTERNAL writedir}{REPLACE <box>}",
    "in /tmp/my box/01Jan000000/Suite/Test/f;in /t/app.24Dec101500.7/app/Suite/Test/f",
    "in <box>/f;in <box>/f",
  ],
  ["b{->}d", "a;b;c;d;e", "a;b;d;e"],
  ["b{[->]}d", "a;b;c;d;e;b;d", "a;e"],
  ["b{[->}d", "a;b;c;d;e", "a;d;e"],
  ["b{->]}d", "a;b;c;d;e", "a;b;e"],
  ["b{[->]}never", "a;b;c", "a;b;c"],
  ["{LINE 1}{[->}start", "x;y;start", "start"],
  ["a\nstdout:{LINE 2}", "a;b;c", "c"],
  ["a\nstdout:b\nstdout:{CLEAR a}", "a;b", "a"],
])("the filter %p turns %p into %p, on both sides", (filter, text, expected) => {
  const filters = filtersOf(`[run_dependent_text]\nstdout:${filter}`);
  expect(filters.apply("stdout", lines(text), lines(text))).toEqual([lines(expected), lines(expected)]);
  expect(filters.apply("stderr", lines(text), "")[0]).toBe(lines(text));
});

test.each([
  ["[scrubbers]\nstd*:x", "x1", "x2", true],
  ["[unordered_text]\nstdout:job", "start;job 1;job 2", "job 2;start;job 1", true],
  ["[unordered_text]\nstdout:job", "job 1;job 2", "job 2;job 3", false],
  ["[unordered_text]\nstdout:job", "a;b", "b;a", false],
  ["[floating_point_tolerance]\nstdout:0.01", "x=1.000, y=2", "x=1.005, y=2.001", true],
  ["[floating_point_tolerance]\nstdout:0.01", "x=1.000", "x=1.02", false],
  ["[floating_point_tolerance]\nstdout:0.01", "x=1.000", "y=1.000", false],
  ["[floating_point_tolerance]\nstdout:0.01", "x=1", "x=-1", false],
  ["[floating_point_tolerance]\nstdout:0.01", "x=1", "x=1;x=1", false],
  ["[floating_point_tolerance]\ndefault:5\nstdout:0.01", "1", "2", false],
  ["[relative_float_tolerance]\ndefault:0.1", "1e3", "1090", true],
])("under %p, %p and %p are the same: %p", (config, expected, received, areSame) => {
  const [before, after] = filtersOf(config).apply("stdout", lines(expected), lines(received));
  expect(before === after).toBe(areSame);
});

test.each(["", "a{LINES many}", "a{WORD x}", "{INTERNAL clock}", "a{->}b{->}c"])(
  "the filter %p is refused with its line",
  (filter) => {
    expect(() =>
      requireValidFilters(
        parseConfig(settingsIn(`[run_dependent_text]\nother:${filter}`, "config.a"), () => []),
        {},
      ),
    ).toThrow(/^config.a:2: /);
  },
);
