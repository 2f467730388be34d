const { formatCents } = require("../money");

const COLUMNS = ["count", "income", "spent", "net"];

function cells(row, separator) {
  const amounts = [row.income, row.spent, row.net].map((cents) => formatCents(cents, separator));
  return [row.name, String(row.count), ...amounts];
}

module.exports = { COLUMNS, cells };
