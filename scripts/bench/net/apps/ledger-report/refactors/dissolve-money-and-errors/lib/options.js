const { parseArgs } = require("node:util");

class UsageError extends Error {
  exitCode = 2;
}

const USAGE = `Usage: ledger-report [options] [file...]

Reads standard input when there is no file, or when a file is "-".

  -b, --by <key>        category (default), month or payee
  -f, --format <name>   table (default), csv or json
      --from <date>     first day to include, as YYYY-MM-DD
      --to <date>       last day to include
      --top <n>         show only the first n groups
      --budget <file>   JSON file of spending limits
  -o, --out <file>      write the report to a file
      --strict          fail on a bad entry instead of skipping it
  -h, --help            show this help`;

const FLAGS = {
  by: { type: "string", short: "b", default: "category" },
  format: { type: "string", short: "f", default: "table" },
  from: { type: "string" },
  to: { type: "string" },
  top: { type: "string" },
  budget: { type: "string" },
  out: { type: "string", short: "o" },
  strict: { type: "boolean", default: false },
  help: { type: "boolean", short: "h" },
};

function checkChoice(flag, value, choices) {
  if (!choices.includes(value)) throw new UsageError(`--${flag} must be one of ${choices.join(", ")}`);
}

function parseOptions(argv) {
  let parsed;
  try {
    parsed = parseArgs({ args: argv, options: FLAGS, allowPositionals: true });
  } catch (err) {
    throw new UsageError(err.message);
  }
  const { values, positionals } = parsed;

  checkChoice("by", values.by, ["category", "month", "payee"]);
  checkChoice("format", values.format, ["table", "csv", "json"]);
  for (const flag of ["from", "to"]) {
    if (values[flag] && !/^\d{4}-\d{2}-\d{2}$/.test(values[flag]))
      throw new UsageError(`--${flag} must be YYYY-MM-DD`);
  }
  if (values.from && values.to && values.from > values.to) throw new UsageError("--from is after --to");
  if (values.top && !/^[1-9]\d*$/.test(values.top)) throw new UsageError("--top must be a positive number");

  return {
    ...values,
    top: values.top ? Number(values.top) : undefined,
    files: positionals.length > 0 ? positionals : ["-"],
  };
}

module.exports = { USAGE, UsageError, parseOptions };
