// The part of the adapter over approvals that knows where diff tools live and what they are passed.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../core/errors";

/** The command line that shows two files side by side. */
export type DiffTool = (left: string, right: string) => string[];

interface Reporter {
  readonly exePath?: string;
  spawnSync(program: string, parameters: string[]): void;
  report(approved: string, received: string, options: { blockUntilReporterExits: true }): void;
}

const NOT_TOOLS = ["copycommand", "donothing", "multi", "nodediff"];

export function diffToolNamed(name: string): DiffTool {
  const folder = path.dirname(require.resolve("approvals/lib/Reporting/Reporters/meldReporter.js"));
  const names = fs
    .readdirSync(folder)
    .flatMap((file) => /^(.+)Reporter\.js$/.exec(file)?.[1] ?? [])
    .filter((known) => !NOT_TOOLS.includes(known));
  if (!names.includes(name.toLowerCase()))
    throw new UserError(`There is no tool "${name}". Choose from ${names.join(", ")}.`);
  const { default: Tool } = require(path.join(folder, `${name.toLowerCase()}Reporter.js`)) as {
    default: new () => Reporter;
  };
  const reporter = new Tool();
  if (!fs.existsSync(reporter.exePath ?? ""))
    throw new UserError(`${name} is not installed, or not on the PATH.`);
  return (left, right) => commandOf(reporter, left, right);
}

/** A reporter would launch the tool with no terminal and much logging, so it is only asked what it would launch. */
function commandOf(reporter: Reporter, left: string, right: string): string[] {
  let words: string[] = [];
  reporter.spawnSync = (program, parameters) => (words = [program, ...parameters]);
  const { log } = console;
  console.log = () => undefined;
  try {
    // Reporters put their second file on the left.
    reporter.report(right, left, { blockUntilReporterExits: true });
  } finally {
    console.log = log;
  }
  return words;
}
