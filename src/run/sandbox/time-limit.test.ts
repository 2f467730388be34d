import { TIMED_OUT, withinTime } from "./time-limit";

test("a loop and a promise that never settles both run out of time", async () => {
  const loop = () => {
    for (;;);
  };
  expect(await withinTime(5, loop)).toBe(TIMED_OUT);
  expect(await withinTime(5, () => new Promise(() => undefined))).toBe(TIMED_OUT);
});

test("a result and an error pass through", async () => {
  expect(await withinTime(60_000, async () => 1)).toBe(1);
  await expect(withinTime(60_000, () => Promise.reject(new Error("no")))).rejects.toThrow("no");
});
