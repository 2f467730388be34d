require("golden-assay/jest");

describe("a receipt", () => {
  test("as text", () => expect("Total: 12\n").toMatchApproved());
  test("as data/bytes", () => {
    expect({ total: 12 }).toMatchApproved("data");
    expect(Uint8Array.of(1, 2)).toMatchApproved("bytes");
  });
});
