import { scrubFields, sortList } from "./scrub-fields";

const ORDER = {
  id: 1,
  items: [
    { id: 7, name: "a, [b" },
    { id: 8, part: { id: 9 } },
  ],
};

test("a path takes only the fields that it leads to", () => {
  expect(scrubFields("items[*].id")(JSON.stringify(ORDER))).toBe(
    '{"id":1,"items":[{"id":<id_1>,"name":"a, [b"},{"id":<id_2>,"part":{"id":9}}]}',
  );
  expect(
    scrubFields("$.id", "items[1].part")("Order { id: 1, items: [{ id: 7 }, { part: { id: 9 } }] }"),
  ).toBe("Order { id: <id_1>, items: [{ id: 7 }, { part: <part_1> }] }");
});

test("a field whose name has a dot in it is still found, and a stray bracket hides nothing", () => {
  expect(scrubFields("a.b")('{ "a.b": 1 }')).toBe('{ "a.b": <a.b_1> }');
  expect(scrubFields("a.b")("{ a: { b: 1, total: 2")).toBe("{ a: { b: 1, total: 2");
});

test("a list is sorted, and its neighbours and its items' own lists are not", () => {
  expect(
    sortList("tags")('{ "steps": [2, 1], "tags": [["z", "y"], ["b", "a"]], "inner": { "tags": [4, 3] } }'),
  ).toBe('{ "steps": [2, 1], "tags": [["b", "a"], ["z", "y"]], "inner": { "tags": [3, 4] } }');
  expect(sortList()('[\n  "b",\n  "a",\n  "b",\n]\n')).toBe('[\n  "a",\n  "b",\n  "b",\n]\n');
});
