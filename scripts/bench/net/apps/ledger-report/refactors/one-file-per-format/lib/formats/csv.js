const { COLUMNS, cells } = require("./cells");

function quote(cell) {
  return /[",\n]/.test(cell) ? `"${cell.replace(/"/g, '""')}"` : cell;
}

function csv(report) {
  const rows = [[report.by, ...COLUMNS], ...report.rows.map((row) => cells(row, ""))];
  return rows.map((row) => row.map(quote).join(",")).join("\n");
}

module.exports = csv;
