import { UserError } from "../../../core/errors";

/** Some text from one of a suite's files, and its `file:line`. */
export interface Setting {
  readonly value: string;
  readonly place: string;
}

export function refuse({ place }: Pick<Setting, "place">, cause: string): never {
  throw new UserError(`${place}: ${cause}`);
}

/** A file's lines, trimmed, without blanks and comments. */
export function settingsIn(text: string, file: string): Setting[] {
  return text
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ value: line.trim(), place: `${file}:${index + 1}` }))
    .filter(({ value }) => value !== "" && !value.startsWith("#"));
}

export interface Entry extends Setting {
  readonly key: string;
}

export function entryOf(line: Setting): Entry {
  const colon = line.value.indexOf(":");
  if (colon < 1) refuse(line, `expected key:value, but found "${line.value.slice(0, 100)}"`);
  return {
    key: line.value.slice(0, colon).trim(),
    value: line.value.slice(colon + 1).trim(),
    place: line.place,
  };
}
