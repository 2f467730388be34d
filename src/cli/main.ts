#!/usr/bin/env node
import { constants } from "node:os";
import { giveHeadStart } from "../run/process/head-start";

const RUNS_NO_CASE = /^(?:approve|review|init|kata|practice|help|-h|--help|-V|--version)$/;

// Exiting, unlike dying of the signal, ends our child processes and removes our temporary folders.
// An engine has neither, and never pauses to handle a signal.
for (const signal of process.argv[2] === "kata" ? [] : (["SIGINT", "SIGTERM", "SIGHUP"] as const)) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

const [, , command = ""] = process.argv;
const dropHeadStart = RUNS_NO_CASE.test(command)
  ? undefined
  : giveHeadStart(process.cwd(), /^(?:pin|record)$/.test(command));
const { runProgram } = require("./run-program") as typeof import("./run-program");
void runProgram().finally(dropHeadStart);
