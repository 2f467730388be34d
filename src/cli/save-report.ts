import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { messageOf, UserError } from "../core/errors";
import { lazy } from "../core/lazy";
import { attempt } from "../core/print/reflection";
import { failureSummary } from "../report/ci/job-summary";
import { MARKDOWN_START, markdownOf } from "../report/ci/markdown";
import type { Origin } from "../report/html/page";
import { onExit } from "../run/process/on-exit";
import { isFile } from "../store/files";
import { parseStoredFile } from "../store/names";
import { plainStyle } from "./terminal";

type Report = (origin: Origin) => string;

interface Format {
  /** How an earlier report begins. No other file is replaced. */
  readonly beginning: RegExp;
  readonly failure: (reason: string, origin: Origin) => string;
}

const page = lazy(() => require("../report/html/failure") as typeof import("../report/html/failure"));
const junit = lazy(() => require("../report/ci/junit") as typeof import("../report/ci/junit"));

/** By the flag that asks for each. The last two have no way to tell of a failure, so they are left empty. */
const FORMATS = {
  html: {
    beginning: /^<!doctype html>[^]{0,1000}<title>assay \w+: /,
    failure: (reason, origin) => page().failurePage(reason, origin),
  },
  junit: {
    beginning: /^(?:<\?xml[^>]*>\s*)?<testsuites?\b/,
    failure: (reason) => junit().failureJunit(reason),
  },
  markdown: {
    beginning: new RegExp(`^${MARKDOWN_START}`),
    failure: (reason) => markdownOf(failureSummary(reason)),
  },
  lcov: { beginning: /^(?:TN|SF):/, failure: () => "" },
  "mutation-report": {
    beginning: /^\{[^]*"schemaVersion":[^]*"mutants":|^\{"schemaVersion":/,
    failure: () => "",
  },
} satisfies Record<string, Format>;
type Flag = keyof typeof FORMATS;

const failureOf =
  (flag: Flag, reason: string): Report =>
  (origin) =>
    FORMATS[flag].failure(reason, origin);

/** Refuses at once, before any work, to replace a file that is not such a report. Returns the way to save one. */
export function reportSaver(flag: Flag, file: string | undefined): (report: Report) => void {
  if (file === undefined) return () => undefined;
  requireRoom(flag, file);
  // A run that is killed must not leave an earlier run's verdict in its place.
  if (isFile(file)) save(flag, file, failureOf(flag, "It was stopped, or is still going."));
  // A new file waits until the end, since `diff` would take it for a change to the project.
  else onExit(() => isFile(file) || attempt(() => save(flag, file, failureOf(flag, "It was stopped."))));
  return (report) => save(flag, file, report);
}

/** Puts an error in the reports that the command line asks for, even if that line is the mistake. */
export function saveFailure(reason: string): void {
  const flags = Object.keys(FORMATS) as Flag[];
  const options = Object.fromEntries(flags.map((flag) => [flag, { type: "string" } as const]));
  const { values } = parseArgs({ options, strict: false });
  for (const flag of flags) {
    const file = values[flag];
    try {
      if (typeof file === "string" && !file.startsWith("-")) save(flag, file, failureOf(flag, reason));
    } catch {
      // The error is on the terminal already, and may be about this very file.
    }
  }
}

function requireRoom(flag: Flag, file: string): void {
  if (parseStoredFile(file))
    throw new UserError(`${file} is named like a golden master, so no report was written to it.`);
  const existing = isFile(file) ? fs.readFileSync(file, "utf8") : "";
  if (existing !== "" && !FORMATS[flag].beginning.test(existing))
    throw new UserError(
      `${file} is not a report, so --${flag} will not replace it. Name another file after --${flag}.`,
    );
}

function save(flag: Flag, file: string, report: Report): void {
  requireRoom(flag, file);
  const { checkedOutCommit } = require("../run/versions/git") as typeof import("../run/versions/git");
  const contents = report({
    style: plainStyle(),
    words: process.argv.slice(2),
    commit: flag === "html" ? checkedOutCommit(process.cwd()) : undefined,
    time: new Date(),
  });
  try {
    fs.mkdirSync(path.dirname(path.resolve(file)), { recursive: true });
    fs.writeFileSync(file, contents);
  } catch (error) {
    throw new UserError(`The report could not be written to ${file}: ${messageOf(error)}`);
  }
}
