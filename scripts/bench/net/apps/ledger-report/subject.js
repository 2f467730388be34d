const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const SAMPLE = "samples/checking.csv";
const CARD = JSON.stringify([
  { date: "2023-12-30", payee: 'The "Best" "Books"', category: "Gifts", amount: -8.2 },
  { date: "2024-01-15", payee: "Corner Market", category: "Groceries", amount: "-0.29" },
  { date: "2024-03-01", amount: 0 },
]);
const MESSY = [
  "\ufeffdate, payee, amount",
  "2024-05-01, Kiosk, -3",
  "",
  "2024-13-01, Kiosk, -4",
  "2024-05-03, Kiosk, lots",
  '2024-05-04, House sale, "1,250,000.00"',
].join("\n");

/** Runs the program, with `input` on its standard input. */
function cli(line, input = "") {
  const args = ["bin/ledger-report.js", ...line.split(" ").filter(Boolean)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { input, encoding: "utf8" });
  return { line, status, stdout, stderr };
}

const witnesses = {
  async reports() {
    fs.writeFileSync("card.json", CARD);
    return [
      cli(SAMPLE),
      cli(`--by month ${SAMPLE} card.json`),
      cli(`-b payee -f csv ${SAMPLE} card.json`),
      cli(`--format json --top 2 ${SAMPLE}`),
      cli(`--from 2024-01-31 --to 2024-02-29 ${SAMPLE}`),
      cli(`--from 2030-01-01 ${SAMPLE}`),
    ];
  },

  async inputs() {
    fs.writeFileSync("messy.csv", MESSY);
    return [
      cli("", CARD),
      cli("messy.csv -", MESSY),
      cli("--strict messy.csv"),
      cli("--strict -f json", CARD),
      cli("missing.csv"),
      cli("-", "date,amount\n2024-01-01,1,2\n"),
    ];
  },

  async outputs() {
    fs.writeFileSync("tight.json", JSON.stringify({ groceries: 50, travel: 0, rent: "1,900.00" }));
    fs.writeFileSync("broken.json", "{");
    fs.writeFileSync("report.csv", "an older report\n");
    return [
      cli(`--budget samples/budget.json -f csv -o report.csv ${SAMPLE}`),
      fs.readFileSync("report.csv", "utf8"),
      cli(`--budget tight.json --top 1 ${SAMPLE}`),
      cli(`--budget broken.json ${SAMPLE}`),
      cli(`--budget missing.json ${SAMPLE}`),
      cli(`--out missing/report.txt ${SAMPLE}`),
    ];
  },

  async usage() {
    return [
      cli("--help"),
      cli("--colour"),
      cli("--format xml"),
      cli("--top 0"),
      cli("--to yesterday"),
      cli("--from 2024-02-01 --to 2024-01-01"),
      cli(`--from 2024-02-01 --to 2024-02-01 ${SAMPLE}`),
    ];
  },
};

const BIN = "bin/ledger-report.js";
const slip = (name, witness, file, from, to) => ({ name, witness, edits: [[file, from, to]] });
const refactor = (name, removes) => ({ name, folder: path.join(__dirname, "refactors", name), removes });

module.exports = {
  name: "ledger-report",
  folder: path.join(__dirname, "app"),
  packages: ["csv-parse@5.6.0"],
  modules: [BIN],
  witnesses,
  slips: [
    slip(
      "only-first-file-read",
      "reports",
      BIN,
      "    entries.push(...result.entries);\n",
      "    entries.push(...result.entries);\n    break;\n",
    ),
    slip("dropped-await-on-run", "inputs", BIN, "return await run(options)", "return run(options)"),
    slip("dropped-await-on-budget", "outputs", BIN, "await readBudget(", "readBudget("),
    slip("warnings-on-stdout", "inputs", BIN, "console.error(`warning", "console.log(`warning"),
    slip("report-also-printed", "outputs", BIN, "else process.stdout", "process.stdout"),
    slip("over-budget-exits-one", "outputs", BIN, "? 3 : 0", "? 1 : 0"),
    slip("usage-exit-code-misnamed", "usage", "lib/errors.js", "exitCode = 2", "code = 2"),
    slip(
      "lost-stdin-default",
      "inputs",
      "lib/options.js",
      'positionals.length > 0 ? positionals : ["-"]',
      "positionals",
    ),
    slip(
      "single-day-range-refused",
      "usage",
      "lib/options.js",
      "values.from > values.to",
      "values.from >= values.to",
    ),
    slip("cents-truncated", "reports", "lib/money.js", "Math.round(", "Math.trunc("),
    slip("brackets-lose-their-sign", "reports", "lib/money.js", '"-$1"', '"$1"'),
    slip("zero-amount-rejected", "inputs", "lib/read.js", "cents === null", "!cents"),
    slip("entry-number-off-by-one", "inputs", "lib/read.js", "index + 1", "index"),
    slip(
      "default-skips-empty-category",
      "reports",
      "lib/read.js",
      "record.category ||",
      "record.category ??",
    ),
    slip("income-overwritten", "reports", "lib/report.js", "this.income += ", "this.income = "),
    slip("last-day-excluded", "reports", "lib/report.js", "entry.date <= to", "entry.date < to"),
    slip(
      "swapped-from-and-to",
      "reports",
      "lib/report.js",
      "!inRange(entry, from, to)",
      "!inRange(entry, to, from)",
    ),
    slip(
      "budget-checks-shown-rows-only",
      "outputs",
      "lib/report.js",
      "overBudget: findOverBudget(rows,",
      "overBudget: findOverBudget(rows.slice(0, top),",
    ),
    slip("sorted-by-wrong-field", "reports", "lib/report.js", "b.spent - a.spent", "a.net - b.net"),
    slip("only-first-quote-escaped", "reports", "lib/format.js", 'replace(/"/g,', `replace('"',`),
    slip("separators-in-csv", "reports", "lib/format.js", 'cells(row, "")', "cells(row)"),
  ],
  refactors: [
    refactor("promise-chains-to-async"),
    refactor("tally-class-to-functions"),
    refactor("one-file-per-format"),
    refactor("thin-bin"),
    refactor("rename-inner-modules", ["lib/money.js", "lib/options.js", "lib/read.js"]),
    refactor("dissolve-money-and-errors", ["lib/errors.js", "lib/money.js"]),
    refactor("extract-budget"),
  ],
};
