const { InputError } = require("./errors");
const { formatCents, parseCents } = require("./money");
const { readText } = require("./read");

function readBudget(file) {
  return readText(file)
    .then((text) => Object.entries(JSON.parse(text)))
    .then((limits) => Object.fromEntries(limits.map(([name, limit]) => [name, parseCents(limit)])))
    .catch((err) => {
      throw err instanceof InputError ? err : new InputError(`${file} is not a valid budget`);
    });
}

function findOverBudget(rows, budget) {
  const overruns = [];
  for (const { name, spent } of rows) {
    const limit = budget[name];
    if (typeof limit === "number" && spent > limit) overruns.push({ name, over: spent - limit });
  }
  return overruns;
}

function describeOverrun({ name, over }) {
  return `${name} is over budget by ${formatCents(over)}`;
}

module.exports = { readBudget, findOverBudget, describeOverrun };
