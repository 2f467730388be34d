import { InputError } from "./input-error";

/** Characters that drive a terminal or reorder its text. */
const CONTROL = /[\p{Cc}\p{Cs}\u2028-\u202E\u2066-\u2069]/u;

export function requirePrintable(text: string, line?: number): void {
  const index = text.search(CONTROL);
  if (index < 0) return;
  const code = text.charCodeAt(index).toString(16).toUpperCase().padStart(4, "0");
  throw new InputError(`control character U+${code} is not allowed; remove it`, line);
}

export function requireRuleSet(rules: string, known: readonly string[]): void {
  if (!known.includes(rules)) throw new InputError(`rules must be one of ${known.join(", ")}`);
}
