import type { CaseResult } from "../core/verdict";

/** The same report as the command's. It is loaded only when something has failed. */
export function messageFor(result: CaseResult): string {
  const { failureMessage } = require("../report/case") as typeof import("../report/case");
  const { createStyle } = require("../report/style") as typeof import("../report/style");
  // Jest's workers have no terminal, and learn of one through FORCE_COLOR.
  const wantsColour = process.stdout.isTTY || Number(process.env.FORCE_COLOR) > 0;
  return failureMessage(
    result,
    process.cwd(),
    createStyle(wantsColour && !process.env.NO_COLOR, "npx assay"),
  );
}

export function requireSame(result: CaseResult): void {
  if (result.verdict === "same") return tellOfTolerance(result);
  const message = messageFor(result);
  // Our own frames would only bury the report.
  throw Object.assign(new Error(message), { stack: message });
}

/** A runner shows nothing of a test that passes, so this goes to the terminal by itself. */
export function tellOfTolerance({ id, notes }: CaseResult): void {
  if (!notes?.includes("tolerance")) return;
  const { describeNote } = require("../report/notes") as typeof import("../report/notes");
  const { harmless } = require("../report/harmless") as typeof import("../report/harmless");
  process.stderr.write(`${harmless(id)}: ${describeNote("tolerance")}\n`);
}
