import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { messageOf, UserError } from "../core/errors";
import type { Origin } from "../report/html/page";
import { createStyle } from "../report/style";
import { isFile } from "../store/files";
import { parseStoredFile } from "../store/names";
import { terminalStyle } from "./terminal";

type Report = (origin: Origin) => string;

const FORMATS = {
  html: {
    beginning: /^<!doctype html>[^]{0,1000}<title>assay \w+: /,
    failure:
      (reason: string): Report =>
      (origin) =>
        (require("../report/html/failure") as typeof import("../report/html/failure")).failurePage(
          reason,
          origin,
        ),
  },
  junit: {
    beginning: /^(?:<\?xml[^>]*>\s*)?<testsuites?\b/,
    failure:
      (reason: string): Report =>
      () =>
        (require("../report/junit") as typeof import("../report/junit")).failureJunit(reason),
  },
};
type Format = keyof typeof FORMATS;

/** Refuses at once, before any work, to replace a file that is not such a report. Returns the way to save one. */
export function reportSaver(format: Format, file: string | undefined): (report: Report) => void {
  if (file === undefined) return () => undefined;
  // A run that is killed must not leave an earlier run's verdict in its place.
  if (isFile(file)) save(format, file, FORMATS[format].failure("It was stopped, or is still going."));
  else requireRoom(format, file);
  return (report) => save(format, file, report);
}

/** Puts an error in the reports that the command line asks for, even if that line is the mistake. */
export function saveFailure(reason: string): void {
  const { values } = parseArgs({
    options: { html: { type: "string" }, junit: { type: "string" } },
    strict: false,
  });
  for (const format of ["html", "junit"] as const) {
    const file = values[format];
    try {
      if (typeof file === "string" && !file.startsWith("-"))
        save(format, file, FORMATS[format].failure(reason));
    } catch {
      // The error is on the terminal already, and may be about this very file.
    }
  }
}

function requireRoom(format: Format, file: string): void {
  if (parseStoredFile(file))
    throw new UserError(`${file} is named like a golden master, so no report was written to it.`);
  const existing = isFile(file) ? fs.readFileSync(file, "utf8") : "";
  if (existing !== "" && !FORMATS[format].beginning.test(existing))
    throw new UserError(
      `${file} is not a report, so --${format} will not replace it. Name another file after --${format}.`,
    );
}

function save(format: Format, file: string, report: Report): void {
  requireRoom(format, file);
  const { checkedOutCommit } = require("../run/versions/git") as typeof import("../run/versions/git");
  const contents = report({
    style: createStyle(false, terminalStyle().command),
    words: process.argv.slice(2),
    commit: format === "html" ? checkedOutCommit(process.cwd()) : undefined,
    time: new Date(),
  });
  try {
    fs.mkdirSync(path.dirname(path.resolve(file)), { recursive: true });
    fs.writeFileSync(file, contents);
  } catch (error) {
    throw new UserError(`The report could not be written to ${file}: ${messageOf(error)}`);
  }
}
