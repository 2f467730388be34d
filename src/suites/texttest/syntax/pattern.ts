import { literally } from "../../../core/literally";

/** What a filter looks for in a line. */
export interface Pattern {
  readonly regex: RegExp;
  /** Only a regular expression has groups for a replacement to name. */
  readonly isLiteral: boolean;
}

const PYTHON_PIECE = /\\[^]|\[\^?\]?(?:[^\]\\]|\\[^])*\]|\(\?P<|\(\?P=\w+\)|\(\?#[^)]*\)|\{,\d+\}|[.$]/g;
const WORD_CHARACTER = "\\w\\u00aa\\u00b5\\u00ba\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u1fff\\u3040-\\ud7ff";
const SAME_MEANING = new Map([
  ["\\A", "^"],
  ["\\Z", "$"],
  ["\\a", "\\x07"],
  ["\\w", `[${WORD_CHARACTER}]`],
  ["\\W", `[^${WORD_CHARACTER}]`],
  ["$", "(?=\\n?$)"],
  [".", "[^\\n]"],
  ["(?P<", "(?<"],
]);

/** As in TextTest, text is a regular expression only if it looks like one and compiles. */
export function patternOf(text: string, looksLikeOne = /[\^$[\]{}\\*?+|]/.test(text)): Pattern {
  try {
    if (looksLikeOne && !isRefusedByPython(text)) return { regex: fromPython(text), isLiteral: false };
  } catch {
    // Such as "C++".
  }
  return { regex: new RegExp(literally(text), "g"), isLiteral: true };
}

export function replaceMatches(line: string, { regex, isLiteral }: Pattern, replacement: string): string {
  const text = replacement.replaceAll("$", "$$$$");
  return line.replace(
    regex,
    isLiteral ? text : text.replace(/\\(?:(\d\d?)|g<(\w+)>|([nt\\]))/g, fromPythonEscape),
  );
}

function fromPythonEscape(_escape: string, number?: string, name?: string, letter?: string): string {
  if (letter !== undefined) return { n: "\n", t: "\t" }[letter] ?? letter;
  const group = number ?? name ?? "";
  return /\D/.test(group) ? `$<${group}>` : group === "0" ? "$&" : `$${group.padStart(2, "0")}`;
}

/** What JavaScript would compile: an unknown escape, as in `C:\Temp`, a group that is not there, and its own syntax. */
function isRefusedByPython(text: string): boolean {
  const escapes = text.match(/\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|[0-7]{3}|[^])/g) ?? [];
  const bare = text.replace(/\\[^]|\[\^?\]?(?:[^\]\\]|\\[^])*\]/g, "x");
  const groups = bare.match(/\((?!\?)|\(\?P</g)?.length ?? 0;
  const isBad = (escape: string): boolean =>
    /^\\(?![AbBdDsSwWZafnrtv])[A-Za-z]$/.test(escape) ||
    (/^\\[1-9]$/.test(escape) && Number(escape[1]) > groups);
  return escapes.some(isBad) || /\(\?<[^=!]|\(\?<[=!][^)]*[*+?]|\[\^?\](?!.*\])/.test(bare);
}

function fromPython(text: string): RegExp {
  const [flagGroup = "", flags = ""] = /^\(\?([imsu]+)\)/.exec(text) ?? [];
  const source = text.slice(flagGroup.length).replace(PYTHON_PIECE, (piece) => {
    if (piece.startsWith("["))
      return piece
        .replace(/^(\[\^?)\]/, "$1\\]")
        .replace(/\\[^]/g, (escape) => (escape === "\\w" ? `${WORD_CHARACTER}\\d` : escape));
    if (piece.startsWith("(?P=")) return `\\k<${piece.slice(4, -1)}>`;
    if (piece.startsWith("(?#")) return "";
    return SAME_MEANING.get(piece) ?? piece.replace(/^\{,/, "{0,");
  });
  return new RegExp(source, flags.includes("i") ? "gi" : "g");
}
