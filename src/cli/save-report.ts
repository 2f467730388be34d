import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../core/errors";
import { parseStoredFile } from "../store/names";

export function saveReport(file: string, contents: string): void {
  if (parseStoredFile(file))
    throw new UserError(`${file} is named like a golden master, so no report was written to it.`);
  try {
    fs.mkdirSync(path.dirname(path.resolve(file)), { recursive: true });
    fs.writeFileSync(file, contents);
  } catch (error) {
    throw new UserError(`The report could not be written to ${file}: ${messageOf(error)}`);
  }
}
