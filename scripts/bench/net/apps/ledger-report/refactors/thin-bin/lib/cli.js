const fs = require("node:fs/promises");
const { InputError, UsageError } = require("./errors");
const { render } = require("./format");
const { formatCents } = require("./money");
const { USAGE, parseOptions } = require("./options");
const { readBudget, readEntries } = require("./read");
const { buildReport } = require("./report");

async function collectEntries({ files, strict }) {
  const entries = [];
  for (const file of files) {
    const result = await readEntries(file);
    if (strict && result.problems.length > 0) throw new InputError(result.problems[0]);
    for (const problem of result.problems) console.error(`warning: skipped ${problem}`);
    entries.push(...result.entries);
  }
  return entries;
}

async function run(options) {
  const entries = await collectEntries(options);
  const budget = options.budget ? await readBudget(options.budget) : {};
  const report = buildReport(entries, options, budget);
  const text = render(report, options.format);
  if (options.out) await fs.writeFile(options.out, text);
  else process.stdout.write(text);

  for (const { name, over } of report.overBudget)
    console.error(`${name} is over budget by ${formatCents(over)}`);
  return report.overBudget.length > 0 ? 3 : 0;
}

async function main(argv) {
  try {
    const options = parseOptions(argv);
    if (options.help) {
      console.log(USAGE);
      return 0;
    }
    return await run(options);
  } catch (err) {
    console.error(`ledger-report: ${err.message}`);
    if (err instanceof UsageError) console.error("Try --help.");
    return err.exitCode ?? 1;
  }
}

module.exports = { main };
