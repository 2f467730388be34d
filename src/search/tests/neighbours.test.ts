import { neighboursOf } from "./neighbours";

test.each([
  ["a word less", "/?page=1&page=2", [], "/?page=&page=2"],
  ["a word twice", "/:user/:op", [], "/:op/:op"],
  ["a mark of the changed code in place of another", "/proxy?a", ["://"], "/proxy://a"],
  ["marks around it", "host:80", ["[", "]"], "[host:80]"],
  ["a type that the changed code asks for", "created", ["number"], 2.5],
])("a text's neighbours have %s", (_, value, constants, neighbour) => {
  expect(neighboursOf(value, constants)).toContain(neighbour);
});

test("a value is not its own neighbour, and none comes twice", () => {
  expect(neighboursOf(1, [])).toEqual([2, 0]);
});
