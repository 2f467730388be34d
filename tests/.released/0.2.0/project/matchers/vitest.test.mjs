import { expect, test } from "vitest";
import "golden-assay/vitest";

test("a receipt", () => {
  expect({ total: 12, lines: new Map([["tea", 2]]) }).toMatchApproved("data");
  expect("Total: 12\n").toMatchApproved();
});
