module.exports = new Map([
  ["table", require("./table")],
  ["csv", require("./csv")],
  ["json", (report) => JSON.stringify(report, null, 2)],
]);
