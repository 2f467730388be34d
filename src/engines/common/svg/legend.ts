import { type Pixel, text } from "./elements";
import { shortened } from "./labels";
import { BODY } from "./picture";
import { CHARACTER_WIDTH, COLOURS } from "./theme";

const ROW_HEIGHT = 44;
const SAMPLE_LENGTH = 28;
const LABEL_INDENT = SAMPLE_LENGTH + 18;

export interface LegendEntry {
  readonly label: string;
  readonly note: string;
  /** Draws what the entry explains, along a short level line. */
  readonly sample: (from: Pixel, to: Pixel) => string[];
}

export interface Legend {
  readonly elements: readonly string[];
  readonly bottom: number;
}

/** Lays the entries out in reading order, from `corner` to the picture's right margin. */
export function legend(entries: readonly LegendEntry[], corner: Pixel, columns = 1): Legend {
  const columnWidth = (BODY.right - corner.x) / columns;
  const room = Math.floor((columnWidth - LABEL_INDENT) / CHARACTER_WIDTH);
  const elements = entries.flatMap(({ label, note, sample }, index) => {
    const x = corner.x + (index % columns) * columnWidth;
    const y = corner.y + Math.floor(index / columns) * ROW_HEIGHT;
    return [
      ...sample({ x, y: y + 16 }, { x: x + SAMPLE_LENGTH, y: y + 16 }),
      text(shortened(label, room), { x: x + LABEL_INDENT, y: y + 13 }),
      text(note, { x: x + LABEL_INDENT, y: y + 29 }, { fill: COLOURS.muted, "font-size": 11 }),
    ];
  });
  return { elements, bottom: corner.y + Math.ceil(entries.length / columns) * ROW_HEIGHT };
}
