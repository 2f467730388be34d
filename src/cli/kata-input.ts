import fs from "node:fs";
import { fieldOf, messageOf, UserError } from "../core/errors";
import { decodeTyped } from "../core/saved-text";

const MAX_INPUT_BYTES = 64 * 1024 * 1024;
const CAUSES: Partial<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "this is a folder, not a file",
  EACCES: "permission to read it is denied",
};

/** Reads an engine's input from a file, or from standard input for `-`. */
export async function readKataInput(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === "-"
      ? process.stdin
      : fs.createReadStream(file)) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MAX_INPUT_BYTES) throw new UserError("over the limit of 64 MiB for an engine's input");
      chunks.push(chunk);
    }
  } catch (error) {
    throw new UserError(
      `${file === "-" ? "stdin" : file}: ${CAUSES[fieldOf(error, "code") ?? ""] ?? messageOf(error)}`,
    );
  }
  return decodeTyped(Buffer.concat(chunks));
}
