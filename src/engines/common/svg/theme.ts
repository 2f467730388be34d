export const COLOURS = {
  background: "#111827",
  panel: "#1a2336",
  grid: "#2a354c",
  border: "#46536e",
  muted: "#9aa7bf",
  ink: "#eef2f9",
  red: "#ff6474",
  blue: "#5cb8ff",
  amber: "#ffc247",
  green: "#56d99a",
  violet: "#b197fc",
  orange: "#ff9257",
  pink: "#f78fcf",
  lime: "#c5e86c",
} as const;

/** Monospaced, so that a label's width is known without measuring it in the reader's font. */
export const FONT_FAMILY = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace";
export const FONT_SIZE = 13;
export const CHARACTER_WIDTH = FONT_SIZE * 0.61;
