import { stripVTControlCharacters } from "node:util";

export interface Screen {
  readonly rows: number;
  readonly columns: number;
}

export function heightOf(lines: readonly string[], { columns }: Screen): number {
  return lines.reduce(
    (sum, line) => sum + Math.max(1, Math.ceil(stripVTControlCharacters(line).length / columns)),
    0,
  );
}

/** The first lines, and in place of the last that would fit, `ending`. */
export function fitted(lines: readonly string[], screen: Screen, ending: string): string[] {
  if (heightOf(lines, screen) <= screen.rows) return [...lines];
  let room = screen.rows - heightOf([ending], screen);
  return [...lines.filter((line, index) => (room -= heightOf([line], screen)) >= 0 || index === 0), ending];
}
