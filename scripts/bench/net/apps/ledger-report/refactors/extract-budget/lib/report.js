const { findOverBudget } = require("./budget");

const KEYS = {
  category: (entry) => entry.category,
  month: (entry) => entry.date.slice(0, 7),
  payee: (entry) => entry.payee,
};

class Tally {
  constructor(name) {
    this.name = name;
    this.count = 0;
    this.income = 0;
    this.spent = 0;
  }

  add(entry) {
    this.count += 1;
    if (entry.cents > 0) this.income += entry.cents;
    else this.spent -= entry.cents;
  }

  toRow() {
    const { name, count, income, spent } = this;
    return { name, count, income, spent, net: income - spent };
  }
}

function inRange(entry, from, to) {
  return (!from || entry.date >= from) && (!to || entry.date <= to);
}

function buildReport(entries, { by = "category", from, to, top } = {}, budget = {}) {
  const groups = new Map();
  const total = new Tally("total");
  for (const entry of entries) {
    if (!inRange(entry, from, to)) continue;
    const key = KEYS[by](entry);
    if (!groups.has(key)) groups.set(key, new Tally(key));
    groups.get(key).add(entry);
    total.add(entry);
  }

  // Months read best in order. Everything else goes by where the most money went.
  const rows = [...groups.values()].map((tally) => tally.toRow());
  rows.sort((a, b) => (by === "month" ? 0 : b.spent - a.spent) || a.name.localeCompare(b.name, "en"));

  return { by, rows: rows.slice(0, top), total: total.toRow(), overBudget: findOverBudget(rows, budget) };
}

module.exports = { buildReport };
