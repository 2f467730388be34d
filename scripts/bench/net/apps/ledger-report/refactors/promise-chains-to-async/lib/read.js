const { parse } = require("csv-parse/sync");
const { InputError } = require("./errors");
const { readText } = require("./io");
const { parseCents } = require("./money");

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

async function readEntries(file) {
  const source = file === "-" ? "stdin" : file;
  const records = parseRecords(await readText(file), source);
  const entries = [];
  const problems = [];
  for (const [index, record] of records.entries()) {
    try {
      entries.push(toEntry(record));
    } catch (err) {
      problems.push(`${source}, entry ${index + 1}: ${err.message}`);
    }
  }
  return { entries, problems };
}

async function readBudget(file) {
  const text = await readText(file);
  try {
    const limits = Object.entries(JSON.parse(text));
    return Object.fromEntries(limits.map(([name, limit]) => [name, parseCents(limit)]));
  } catch {
    throw new InputError(`${file} is not a valid budget`);
  }
}

module.exports = { readEntries, readBudget };
