// The settings that keep git, editors and Prettier from touching a golden master's bytes.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors";
import { decodeSaved } from "../../core/saved-text";
import { readIfPresent } from "../../store/files";
import { asText, createFile, leaveFile, type Change } from "./new-files";

/** Lines that belong together. A file that has the first is taken to have them all. */
type Entry = readonly [string, ...string[]];

/** `patterns` match the golden masters, in the glob syntax that git and EditorConfig share. */
export function protectMasters(root: string, patterns: readonly string[]): Change[] {
  const settings: Record<string, Entry[]> = {
    ".gitignore": [["*.received.*"], ["!*.approved.*"]],
    ".prettierignore": patterns.map((pattern) => [pattern]),
    ".gitattributes": patterns.map((pattern) => [`${pattern} -text`]),
    ".editorconfig": patterns.map((pattern) => [
      `[${pattern}]`,
      "end_of_line = unset",
      "insert_final_newline = unset",
      "trim_trailing_whitespace = false",
    ]),
  };
  return Object.entries(settings).map(([file, entries]) => addEntries(root, file, entries));
}

function addEntries(root: string, file: string, entries: readonly Entry[]): Change {
  const target = path.join(root, file);
  if (fs.statSync(target, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${file}: it is a folder, so nothing can be added to it`);
  const bytes = readIfPresent(target);
  if (bytes === undefined) return createFile(root, { file, text: asText(entries.flat()) });

  const text = decodeSaved(bytes);
  const present = new Set(text.split("\n").map((line) => line.trim()));
  const missing = entries.filter(([first]) => !present.has(first)).flat();
  if (missing.length === 0) return leaveFile(file);
  const addition = gapAfter(text) + asText(missing);
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  fs.appendFileSync(target, encodedLike(bytes, addition.replaceAll("\n", lineEnd)));
  return { file, action: "extended" };
}

function gapAfter(text: string): string {
  if (text === "") return "";
  return text.endsWith("\n") ? "\n" : "\n\n";
}

/** Entries are ASCII, so only UTF-16 spells them differently. */
function encodedLike(existing: Buffer, text: string): Buffer {
  const mark = existing.toString("hex", 0, 2);
  if (mark === "fffe") return Buffer.from(text, "utf16le");
  return mark === "feff" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text);
}
