const fs = require("node:fs");
const { parse } = require("csv-parse/sync");
const { InputError } = require("./errors");
const { toCents } = require("./amounts");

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

function normalise(record) {
  if (!/^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/.test(record?.date))
    throw new Error(`bad date "${record?.date}"`);
  const cents = toCents(record.amount);
  if (cents === null) throw new Error(`bad amount "${record.amount}"`);
  return {
    date: record.date,
    payee: String(record.payee || "unknown"),
    category: String(record.category || "uncategorised").toLowerCase(),
    cents,
  };
}

function loadLedger(file) {
  const source = file === "-" ? "stdin" : file;
  return readText(file).then((text) => {
    const entries = [];
    const problems = [];
    parseRecords(text, source).forEach((record, index) => {
      try {
        entries.push(normalise(record));
      } catch (err) {
        problems.push(`${source}, entry ${index + 1}: ${err.message}`);
      }
    });
    return { entries, problems };
  });
}

function loadLimits(file) {
  return readText(file)
    .then((text) => Object.entries(JSON.parse(text)))
    .then((limits) => Object.fromEntries(limits.map(([name, limit]) => [name, toCents(limit)])))
    .catch((err) => {
      throw err instanceof InputError ? err : new InputError(`${file} is not a valid budget`);
    });
}

module.exports = { loadLedger, loadLimits };
