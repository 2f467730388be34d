import { createColors } from "picocolors";
import { harmless } from "./harmless";

/** How a report is to look where it is going. */
export interface Style {
  readonly colors: ReturnType<typeof createColors>;
  /** What the reader types to run us. */
  readonly command: string;
}

export function createStyle(useColour: boolean, command: string): Style {
  return { colors: createColors(useColour), command };
}

/** For a report that is saved to a file. */
export const PLAIN = createStyle(false, "assay");

/** A command for the reader to type, with its arguments quoted for their shell. */
export function commandLine(style: Style, ...words: string[]): string {
  return style.colors.bold([style.command, ...words.map(quoted)].join(" "));
}

export function quoted(word: string): string {
  const isWindows = process.platform === "win32";
  // In PowerShell a comma makes a list, and a word that starts with @ names a variable.
  const isPlain =
    /^[\p{L}\p{N}_./:=@%+,-][\p{L}\p{N}_./:=@%+,~-]*$/u.test(word) && !(isWindows && /^@|,/.test(word));
  if (isPlain) return word;
  const text = harmless(word);
  return isWindows ? `"${text.replaceAll('"', '""')}"` : `'${text.replaceAll("'", `'\\''`)}'`;
}
