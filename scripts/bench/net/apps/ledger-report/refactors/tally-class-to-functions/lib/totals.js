const sum = (amounts) => amounts.reduce((total, cents) => total + cents, 0);

function summarise(name, entries) {
  const amounts = entries.map((entry) => entry.cents);
  const income = sum(amounts.filter((cents) => cents > 0));
  const spent = sum(amounts.filter((cents) => !(cents > 0)).map((cents) => -cents));
  return { name, count: entries.length, income, spent, net: income - spent };
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

module.exports = { groupBy, summarise };
