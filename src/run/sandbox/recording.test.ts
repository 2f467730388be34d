import { Recording } from "./recording";

test("it keeps what is printed in order, however many pieces there are, until it ends", () => {
  const recording = new Recording();
  const pieces = Array.from({ length: 10_000 }, (_, index) => `${index},`);
  for (const piece of pieces) recording.print(piece);
  recording.end();
  recording.print("too late");
  expect(recording.takePrinted()).toBe(pieces.join(""));
});

test("the first crash stands, though the code catches it", async () => {
  const recording = new Recording();
  for (const reason of ["first", "second"]) expect(() => recording.abort(reason)).toThrow(reason);
  expect([recording.crash.reason, (await recording.crashed).reason]).toEqual(["first", "first"]);
});
