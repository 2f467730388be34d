const MAX_SHOWN = 40;

/** Characters that drive a terminal, break a line or reorder it, and halves of surrogate pairs. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** The user's text, made short and safe enough for a message. */
export function quote(text: string): string {
  const shown = text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}...` : text;
  return `"${shown.replace(UNPRINTABLE, codePoint).replace(/\p{Cf}/gu, codePoint)}"`;
}

function codePoint(character: string): string {
  return `<U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0")}>`;
}
