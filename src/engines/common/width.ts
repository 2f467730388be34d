/** The parts of an emoji that merge into the picture before them. */
const EMOJI_TAIL = /\u200D\p{Extended_Pictographic}|\p{Emoji_Modifier}/gu;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11FF]/gu;
const WIDE_EMOJI = /\p{Regional_Indicator}{2}|\p{Extended_Pictographic}\uFE0F|\p{Emoji_Presentation}/gu;
const WIDE_SCRIPT =
  /[\u1100-\u115F\u2E80-\u303E\u3041-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE30-\uFE6F\uFF01-\uFF60\uFFE0-\uFFE6\u{20000}-\u{3FFFD}]/gu;

/** The columns that the text takes up in a terminal. */
export function displayWidth(text: string): number {
  return text
    .replace(EMOJI_TAIL, "")
    .replace(WIDE_EMOJI, "..")
    .replace(ZERO_WIDTH, "")
    .replace(WIDE_SCRIPT, "..")
    .replace(/[\u{10000}-\u{10FFFF}]/gu, ".").length;
}
