import { settingsIn } from "./settings-in";

test("a line of spaces or an indented comment is no part of the next name", () => {
  expect(settingsIn(".env", "A=1\n  \nB=2\r\n\t# note\r\nC=3")).toEqual([
    ["A", "1"],
    ["B", "2"],
    ["C", "3"],
  ]);
});
