import { differs, Overlooked } from "./overlooked";

const trialOf = (before, after) => ({ before: { input: "1", ...before }, after: { input: "1", ...after } });
const hiddenBy = (overlooked) => overlooked.listFor("m").map(({ rule, what }) => `${rule}: ${what}`);

test("the engine's wording is overlooked and reported, and what else the error says is not", () => {
  const reworded = trialOf(
    { digest: "a", digestWithoutWording: "x" },
    { digest: "b", digestWithoutWording: "x" },
  );
  const overlooked = new Overlooked();
  overlooked.noteMasksIn(reworded);
  expect([differs(reworded), hiddenBy(overlooked)]).toEqual([false, ["engine wording: 1"]]);
  expect(differs(trialOf({ digest: "a", digestWithoutWording: "x" }, { digest: "b" }))).toBe(true);
});

test("an unreal input is set aside, and reported if it differed, while a mere misuse still counts", () => {
  const overlooked = new Overlooked();
  expect(overlooked.setsAside(trialOf({ digest: "a", flaw: "misuse" }, { digest: "b" }))).toBe(false);
  expect(overlooked.setsAside(trialOf({ digest: "a", flaw: "unreal" }, { digest: "a" }))).toBe(true);
  expect(hiddenBy(overlooked)).toEqual([]);
  overlooked.setsAside(trialOf({ digest: "a" }, { digest: "b", flaw: "unreal" }));
  expect(hiddenBy(overlooked)).toEqual(["unreal: 1"]);
});

test("an input is dropped for a crash or for its length, and each is reported", () => {
  const overlooked = new Overlooked();
  const reasons = [{ size: 100 }, { size: 101 }, { size: 0, crash: { reason: "it broke" } }].map(
    (each, input) => overlooked.reasonToDrop({ input, ...each }, 100),
  );
  expect(reasons).toEqual([undefined, "its output is too long to review", "it broke"]);
  expect(hiddenBy(overlooked)).toEqual(["too long: 1", "crashed: 2"]);
});
