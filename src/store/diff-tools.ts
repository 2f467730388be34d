// The reporters of the approvals package know where diff tools live, and what each is passed.
import fs from "node:fs";
import { UserError } from "../core/errors";

/** The command line that shows two files side by side. */
export type DiffTool = (left: string, right: string) => string[];

interface Reporter {
  readonly exePath?: string;
  spawnSync(program: string, parameters: string[]): void;
  report(approved: string, received: string, options: { blockUntilReporterExits: true }): void;
}

export function diffToolNamed(name: string): DiffTool {
  // The build bundles the reporters, so that users need not install the package and all that it brings.
  const reporters = require("../vendor/approvals-reporters.js") as Record<string, new () => Reporter>;
  const [, Tool] = Object.entries(reporters).find(([known]) => known === name.toLowerCase()) ?? [];
  if (Tool === undefined)
    throw new UserError(`There is no tool "${name}". Choose from ${Object.keys(reporters).join(", ")}.`);
  const reporter = new Tool();
  if (!fs.existsSync(reporter.exePath ?? ""))
    throw new UserError(`${name} is not installed, or not on the PATH.`);

  // A reporter would launch the tool with no terminal, so it is only asked what it would launch.
  return (left, right) => {
    let words: string[] = [];
    reporter.spawnSync = (program, parameters) => (words = [program, ...parameters]);
    // Reporters put their second file on the left.
    reporter.report(right, left, { blockUntilReporterExits: true });
    return words;
  };
}
