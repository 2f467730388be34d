const { test } = require("node:test");
const { assertApproved } = require("golden-assay/node");

test("a receipt", (t) => {
  assertApproved(t, { total: 12, lines: new Map([["tea", 2]]) }, "data");
  assertApproved(t, "Total: 12\n");
});
