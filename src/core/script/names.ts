// The names that scripts give their variables.
import { isHelper, type Expression } from "./script";

const RESERVED =
  /^(?:await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends|false|finally|for|function|if|import|in|instanceof|let|new|null|return|static|super|switch|this|throw|true|try|typeof|undefined|var|void|while|with|yield|repeat|subject|NaN|Infinity|toString|valueOf|hasOwnProperty|Date|Map|Set|Error|Promise|Symbol|Buffer|URL)$/;

export function isUsableName(name: string): boolean {
  return /^[A-Za-z$][\w$]*$/.test(name) && !RESERVED.test(name) && !isHelper(name);
}

/** What the callbacks that we make call their parameters. */
export function isParameter(name: string): boolean {
  return name === "x" || name === "y";
}

/** A plain object is named after what made it: `newGame()` gives a `game`. */
export function nounFor(className: string, source: Expression): string {
  const callee = source.kind === "call" ? (source.path.at(-1) ?? "") : "";
  const made = /^(?:new|create|make|build|open|get)([A-Z]\w*)$/.exec(callee)?.[1];
  if (!/^(?:Object|Array|Function)$/.test(className)) return className;
  return made ?? (className === "Function" ? "fn" : "result");
}

export function unusedName(noun: string, taken: Set<string | undefined>): string {
  const wanted = noun.replace(/^[A-Z]+/, (capitals) => capitals.toLowerCase());
  const base = isUsableName(wanted) ? wanted : "result";
  let name = base;
  for (let count = 2; taken.has(name); count++) name = `${base}${count}`;
  taken.add(name);
  return name;
}
