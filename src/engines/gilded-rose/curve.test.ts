import { cornersOf, qualityOn } from "./curve";

test("a curve bends only where its daily change does", () => {
  expect(cornersOf([7, 6, 5, 0, 0, 0])).toEqual([2, 3]);
  expect(cornersOf([7])).toEqual([]);
});

test("a curve is straight between days and level beyond its ends", () => {
  expect([-0.5, 0, 0.25, 1, 1.5].map((day) => qualityOn([10, 6], day))).toEqual([10, 10, 9, 6, 6]);
});
