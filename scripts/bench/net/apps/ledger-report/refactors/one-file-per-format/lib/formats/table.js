const { COLUMNS, cells } = require("./cells");

function table(report) {
  if (report.rows.length === 0) return "No entries.";
  const header = [report.by, ...COLUMNS].map((title) => title.toUpperCase());
  const body = report.rows.map((row) => cells(row));
  const footer = cells(report.total);
  const widths = header.map((_, i) => Math.max(...[header, ...body, footer].map((row) => row[i].length)));
  const line = (row) =>
    row.map((cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]))).join("  ");
  const rule = widths.map((width) => "-".repeat(width));
  return [header, rule, ...body, rule, footer].map(line).join("\n");
}

module.exports = table;
