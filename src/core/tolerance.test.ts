import { PNG } from "pngjs";
import { tolerated } from "./tolerance";

const passes = (before, after, numbers) =>
  tolerated({ before: { kind: "text", text: before }, after: { kind: "text", text: after } }, { numbers })
    .text === before;

test.each([
  ["total: 1.000", "total: 1.001", 0.001],
  ['{"x":0.3,"y":[1,2]}', '{"x":0.30000000000000004,"y":[1.0001,2]}', 0.001],
  ["12.5px", "12.6px", 0.2],
  ["at -0.0001.", "at 0.0001.", 0.001],
  ["1e-17", "0", 0.001],
])("%s passes for %s", (before, after, numbers) => expect(passes(before, after, numbers)).toBe(true));

test.each([
  ["1.000", "1.002", 0.001],
  ["1 kg", "1 lb", 5],
  ["order A17", "order A18", 5],
  ["2024-03-05", "2024-03-06", 5],
  ["2024-03-05", "2025-03-05", 5],
  ["12:30", "12:31", 5],
  ["1.2.3", "1.2.4", 5],
  ["1.2.3", "1.3.3", 5],
  ["#123", "#124", 5],
  ["3fa1", "4fa1", 5],
  ["9007199254740993", "9007199254740992", 0.001],
  ["1", "NaN", 5],
  ["1\n", "1\n1\n", 5],
])("%s does not pass for %s", (before, after, numbers) => expect(passes(before, after, numbers)).toBe(false));

test("a picture may differ by so many pixels, and no more", () => {
  const picture = (dots) => {
    const png = new PNG({ width: 4, height: 1 });
    return {
      kind: "bytes",
      bytes: PNG.sync.write(Object.assign(png, { data: png.data.fill(255, 0, 4 * dots) })),
    };
  };
  const before = picture(0);
  expect([2, 3].map((dots) => tolerated({ before, after: picture(dots) }, { pixels: 2 }) === before)).toEqual(
    [true, false],
  );
});
