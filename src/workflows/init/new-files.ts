import fs from "node:fs";
import path from "node:path";
import { writeAtomically } from "../../store/files";

export interface NewFile {
  /** From the project's root, with forward slashes. */
  readonly file: string;
  readonly text: string;
}

export interface Change {
  readonly file: string;
  readonly action: "wrote" | "extended" | "left";
}

export function createFile(root: string, { file, text }: NewFile): Change {
  const target = path.join(root, file);
  // Unlike `existsSync`, this sees a link that leads nowhere.
  if (fs.lstatSync(target, { throwIfNoEntry: false })) return leaveFile(file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  writeAtomically(target, text);
  return { file, action: "wrote" };
}

export function leaveFile(file: string): Change {
  return { file, action: "left" };
}

export function asText(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
