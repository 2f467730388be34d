const { formatAmount } = require("./amounts");

const COLUMNS = ["count", "income", "spent", "net"];

function cells(row, separator) {
  const amounts = [row.income, row.spent, row.net].map((cents) => formatAmount(cents, separator));
  return [row.name, String(row.count), ...amounts];
}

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

function quote(cell) {
  return /[",\n]/.test(cell) ? `"${cell.replace(/"/g, '""')}"` : cell;
}

function csv(report) {
  const rows = [[report.by, ...COLUMNS], ...report.rows.map((row) => cells(row, ""))];
  return rows.map((row) => row.map(quote).join(",")).join("\n");
}

function render(report, format = "table") {
  switch (format) {
    case "csv":
      return `${csv(report)}\n`;
    case "json":
      return `${JSON.stringify(report, null, 2)}\n`;
    default:
      return `${table(report)}\n`;
  }
}

module.exports = { render };
