import { Printout } from "./printout";

test("it keeps what is printed in order, however many pieces there are, until it ends", () => {
  const printout = new Printout();
  const pieces = Array.from({ length: 10_000 }, (_, index) => `${index},`);
  for (const piece of pieces) printout.print(piece);
  printout.end();
  printout.print("too late");
  expect(printout.takePrinted()).toBe(pieces.join(""));
});

test("the first crash stands, though the code catches it", async () => {
  const printout = new Printout();
  for (const reason of ["first", "second"]) expect(() => printout.abort(reason)).toThrow(reason);
  expect([printout.crash.reason, (await printout.crashed).reason]).toEqual(["first", "first"]);
});
