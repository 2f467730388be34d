import { CommanderError } from "commander";
import { fieldOf, messageOf, UserError } from "../core/errors";
import { failureSummary } from "../report/ci/job-summary";
import { harmlessLines } from "../report/harmless";
import { Refusal } from "../workflows/refusal";
import { createProgram } from "./program";
import { EXIT, plainStyle, print } from "./terminal";

export async function runProgram(): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error) => {
      if (fieldOf(error, "code") !== "EPIPE") process.exit(EXIT.couldNotRun);
    });
  }

  // A command that ends without giving a verdict must not look like a pass.
  process.exitCode = EXIT.couldNotRun;
  await createProgram().parseAsync().catch(fail);
}

function fail(error: unknown): void {
  if (error instanceof CommanderError && error.exitCode === 0) return void (process.exitCode = EXIT.same);
  process.exitCode = EXIT.couldNotRun;
  // Commander has printed its own.
  const reason = error instanceof CommanderError ? error.message : describeFailure(error);
  if (!(error instanceof CommanderError)) print(`${harmlessLines(reason).join("\n")}\n`, process.stderr);
  (require("./save-report") as typeof import("./save-report")).saveFailure(reason);
  (require("./tell-reviewers") as typeof import("./tell-reviewers")).tellActions(() =>
    failureSummary(reason),
  );
}

function describeFailure(error: unknown): string {
  if (error instanceof Refusal) {
    const { refusalReport } = require("../report/refusal") as typeof import("../report/refusal");
    return refusalReport(error.reason, plainStyle());
  }
  // A system error, such as a full disk, names its own file. Anything else is our fault.
  const isExpected = error instanceof UserError || "syscall" in Object(error);
  return isExpected ? messageOf(error) : `assay failed unexpectedly: ${fieldOf(error, "stack")}`;
}
