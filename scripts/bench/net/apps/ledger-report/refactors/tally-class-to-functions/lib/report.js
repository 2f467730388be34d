const { groupBy, summarise } = require("./totals");

const KEYS = {
  category: (entry) => entry.category,
  month: (entry) => entry.date.slice(0, 7),
  payee: (entry) => entry.payee,
};

function inRange(entry, from, to) {
  return (!from || entry.date >= from) && (!to || entry.date <= to);
}

function findOverBudget(rows, budget) {
  return rows
    .filter((row) => typeof budget[row.name] === "number" && row.spent > budget[row.name])
    .map((row) => ({ name: row.name, over: row.spent - budget[row.name] }));
}

function buildReport(entries, { by = "category", from, to, top } = {}, budget = {}) {
  const included = [...entries].filter((entry) => inRange(entry, from, to));
  const groups = groupBy(included, (entry) => KEYS[by](entry));

  // Months read best in order. Everything else goes by where the most money went.
  const rows = [...groups].map(([name, members]) => summarise(name, members));
  rows.sort((a, b) => (by === "month" ? 0 : b.spent - a.spent) || a.name.localeCompare(b.name, "en"));

  return {
    by,
    rows: rows.slice(0, top),
    total: summarise("total", included),
    overBudget: findOverBudget(rows, budget),
  };
}

module.exports = { buildReport };
