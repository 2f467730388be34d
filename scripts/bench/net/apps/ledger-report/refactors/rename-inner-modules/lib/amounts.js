/** Reads 12.5, "-1,200.00", "$3" or "(4.20)" as whole cents. Gives null for anything else. */
function toCents(value) {
  const text = String(value ?? "")
    .trim()
    .replace(/[$,]/g, "")
    .replace(/^\((.*)\)$/, "-$1");
  if (!/^-?\d+(\.\d{1,2})?$/.test(text)) return null;
  return Math.round(Number(text) * 100);
}

function formatAmount(cents, separator = ",") {
  const [whole, fraction] = (Math.abs(cents) / 100).toFixed(2).split(".");
  return `${cents < 0 ? "-" : ""}${whole.replace(/\B(?=(\d{3})+$)/g, separator)}.${fraction}`;
}

module.exports = { toCents, formatAmount };
