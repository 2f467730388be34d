import { displayWidth } from "../width";

/** Each item, game or model adds a row to its picture. A million rows would not fit in a string. */
export const MAX_DRAWN = 1000;

/** Room for accents and joined emoji, while a huge name costs no more than a long one. */
const MAX_LENGTH_PER_COLUMN = 8;

/** The name, cut with an ellipsis if it is wider than `columns`. */
export function shortened(name: string, columns: number): string {
  const head = name.slice(0, columns * MAX_LENGTH_PER_COLUMN);
  if (head === name && displayWidth(name) <= columns) return name;

  let kept = "";
  for (const character of head) {
    if (displayWidth(kept + character) >= columns) break;
    kept += character;
  }
  return `${kept}…`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** As `counted`, but owns up to any beyond `MAX_DRAWN`. */
export function countedAsDrawn(count: number, noun: string): string {
  return (count > MAX_DRAWN ? `the first ${MAX_DRAWN} of ` : "") + counted(count, noun);
}
