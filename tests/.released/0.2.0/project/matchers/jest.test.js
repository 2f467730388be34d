require("golden-assay/jest");

test("a receipt", () => {
  expect({ total: 12, lines: new Map([["tea", 2]]) }).toMatchApproved("data");
  expect("Total: 12\n").toMatchApproved();
});
