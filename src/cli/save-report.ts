import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../core/errors";
import { isFile } from "../store/files";
import { parseStoredFile } from "../store/names";

const BEGINNINGS = {
  "--html": /^<!doctype html>[^]{0,1000}<title>assay \w+: /,
  "--junit": /^(?:<\?xml[^>]*>\s*)?<testsuites?\b/,
};

/** Refuses at once, before any work, to replace a file that is not such a report. Returns the way to save one. */
export function reportSaver(
  flag: keyof typeof BEGINNINGS,
  file: string | undefined,
): (report: () => string) => void {
  if (file === undefined) return () => undefined;
  const requireRoom = (): void => {
    if (parseStoredFile(file))
      throw new UserError(`${file} is named like a golden master, so no report was written to it.`);
    const existing = isFile(file) ? fs.readFileSync(file, "utf8") : "";
    if (existing !== "" && !BEGINNINGS[flag].test(existing))
      throw new UserError(
        `${file} is not a report, so ${flag} will not replace it. Name another file after ${flag}.`,
      );
  };
  requireRoom();
  return (report) => {
    requireRoom();
    const contents = report();
    try {
      fs.mkdirSync(path.dirname(path.resolve(file)), { recursive: true });
      fs.writeFileSync(file, contents);
    } catch (error) {
      throw new UserError(`The report could not be written to ${file}: ${messageOf(error)}`);
    }
  };
}
