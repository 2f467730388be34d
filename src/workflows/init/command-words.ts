import { parse } from "shell-quote";
import { UserError } from "../../core/errors";

const QUOTED_OR_ESCAPED = /'[^']*'|"(?:\\.|[^"\\])*"|\\./g;

/** Tells a variable from a quoted dollar sign. No argument can hold it. */
const VARIABLE_MARK = "\0";

/** Splits a command as a shell would, but leaves its variables for TextTest to expand. */
export function wordsOf(command: string): string[] {
  if (/[\r\n]/.test(command)) throw new UserError("--command: it must be one line");
  const unquoted = command.replace(QUOTED_OR_ESCAPED, "");
  if (/["']/.test(unquoted)) throw new UserError("--command: a quote is never closed");
  if (unquoted.includes("`")) refuseShellSyntax("`");
  // On Windows, a backslash is part of a path.
  const escape = process.platform === "win32" ? "^" : "\\";
  return parse(command, (name) => (name === "" ? "$" : `${VARIABLE_MARK}{${name}}`), { escape }).map(
    (word) => {
      if (typeof word === "string") return withPlainDollars(word).replaceAll(VARIABLE_MARK, "$");
      return refuseShellSyntax("comment" in word ? "#" : word.op === "glob" ? word.pattern : word.op);
    },
  );
}

/** TextTest reads `$$` as a dollar sign. */
function withPlainDollars(text: string): string {
  return text.replaceAll("$", () => "$$");
}

/** Spells words for a TextTest file, which splits them as a shell does. */
export function asLine(words: readonly string[]): string {
  return words
    .map((word) => (/^[\w./:=@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`))
    .join(" ");
}

function refuseShellSyntax(syntax: string): never {
  throw new UserError(
    `--command: "${syntax}" needs a shell, and a test runs without one. Quote it, or put the command in a script and name that.`,
  );
}
