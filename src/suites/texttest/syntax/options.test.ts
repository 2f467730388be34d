import { inheritOptions } from "./options";

test.each([
  [[`a 'b c' "d \\"e\\"" f\\ g '' h|i #j *`], ["a", "b c", 'd "e"', "f g", "", "h|i", "#j", "*"]],
  [
    ["a", "b"],
    ["a", "b"],
  ],
  [
    ["-x 1 file", "-y 2 more"],
    ["-x", "1", "-y", "2", "file", "more"],
  ],
  [
    ["file", "-v"],
    ["-v", "file"],
  ],
  [
    ["-x 1 -v", "-x 2 -v"],
    ["-x", "2", "-v"],
  ],
  [
    ["-x a,b", "-x b,c"],
    ["-x", "a,b,c"],
  ],
  [["-x 1 file", "{CLEAR} other"], ["other"]],
  [
    ["-x 1 -y 1", "{CLEAR -y 1} -z"],
    ["-x", "1", "-z"],
  ],
])("the options files %j give %j", (files, words) => {
  expect(inheritOptions(files.map((value) => ({ value, place: "options.a:1" })))).toEqual(words);
});

test("an open quote is refused with its place", () => {
  expect(() => inheritOptions([{ value: "it's", place: "options.a:1" }])).toThrow(
    "options.a:1: a ' is left open",
  );
});
