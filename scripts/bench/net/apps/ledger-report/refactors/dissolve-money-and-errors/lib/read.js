const fs = require("node:fs");
const { parse } = require("csv-parse/sync");

class InputError extends Error {
  exitCode = 1;
}

/** Reads 12.5, "-1,200.00", "$3" or "(4.20)" as whole cents. Gives null for anything else. */
function parseCents(value) {
  const text = String(value ?? "")
    .trim()
    .replace(/[$,]/g, "")
    .replace(/^\((.*)\)$/, "-$1");
  if (!/^-?\d+(\.\d{1,2})?$/.test(text)) return null;
  return Math.round(Number(text) * 100);
}

function readText(file) {
  return new Promise((resolve, reject) => {
    const stream = file === "-" ? process.stdin : fs.createReadStream(file);
    let text = "";
    stream.setEncoding("utf8");
    stream.on("data", (chunk) => (text += chunk));
    stream.on("end", () => resolve(text));
    stream.on("error", (err) => reject(new InputError(`cannot read ${file} (${err.code})`)));
  });
}

function parseRecords(text, source) {
  try {
    if (text.trimStart().startsWith("[")) return JSON.parse(text);
    const columns = (header) => header.map((name) => name.toLowerCase());
    return parse(text, { columns, bom: true, trim: true, skip_empty_lines: true });
  } catch (err) {
    throw new InputError(`cannot parse ${source}: ${err.message}`);
  }
}

function toEntry(record) {
  if (!/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/.test(record?.date))
    throw new Error(`bad date "${record?.date}"`);
  const cents = parseCents(record.amount);
  if (cents === null) throw new Error(`bad amount "${record.amount}"`);
  return {
    date: record.date,
    payee: String(record.payee || "unknown"),
    category: String(record.category || "uncategorised").toLowerCase(),
    cents,
  };
}

function readEntries(file) {
  const source = file === "-" ? "stdin" : file;
  return readText(file).then((text) => {
    const entries = [];
    const problems = [];
    parseRecords(text, source).forEach((record, index) => {
      try {
        entries.push(toEntry(record));
      } catch (err) {
        problems.push(`${source}, entry ${index + 1}: ${err.message}`);
      }
    });
    return { entries, problems };
  });
}

function readBudget(file) {
  return readText(file)
    .then((text) => Object.entries(JSON.parse(text)))
    .then((limits) => Object.fromEntries(limits.map(([name, limit]) => [name, parseCents(limit)])))
    .catch((err) => {
      throw err instanceof InputError ? err : new InputError(`${file} is not a valid budget`);
    });
}

module.exports = { InputError, readEntries, readBudget };
