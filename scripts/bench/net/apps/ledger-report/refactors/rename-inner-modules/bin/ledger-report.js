#!/usr/bin/env node
const fs = require("node:fs/promises");
const { InputError, UsageError } = require("../lib/errors");
const { render } = require("../lib/format");
const { formatAmount } = require("../lib/amounts");
const { HELP, parseCommandLine } = require("../lib/args");
const { loadLimits, loadLedger } = require("../lib/input");
const { buildReport } = require("../lib/report");

async function run(options) {
  const entries = [];
  for (const file of options.files) {
    const result = await loadLedger(file);
    if (options.strict && result.problems.length > 0) throw new InputError(result.problems[0]);
    for (const problem of result.problems) console.error(`warning: skipped ${problem}`);
    entries.push(...result.entries);
  }

  const budget = options.budget ? await loadLimits(options.budget) : {};
  const report = buildReport(entries, options, budget);
  const text = render(report, options.format);
  if (options.out) await fs.writeFile(options.out, text);
  else process.stdout.write(text);

  for (const { name, over } of report.overBudget)
    console.error(`${name} is over budget by ${formatAmount(over)}`);
  return report.overBudget.length > 0 ? 3 : 0;
}

async function main(argv) {
  try {
    const options = parseCommandLine(argv);
    if (options.help) {
      console.log(HELP);
      return 0;
    }
    return await run(options);
  } catch (err) {
    console.error(`ledger-report: ${err.message}`);
    if (err instanceof UsageError) console.error("Try --help.");
    return err.exitCode ?? 1;
  }
}

if (require.main === module) {
  main(process.argv.slice(2)).then((code) => {
    process.exitCode = code;
  });
}

module.exports = { main };
