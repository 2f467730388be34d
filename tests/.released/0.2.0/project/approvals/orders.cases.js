const { calls, spy } = require("golden-assay");
const subject = require("../src/orders.js");

module.exports = calls(subject, {
  now: "2026-12-28T09:25:56Z",
  mock: { "../src/db.js": () => spy("db") },
});
