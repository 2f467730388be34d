import { literally } from "../../../core/literally";
import { patternOf, type Pattern } from "./pattern";
import { refuse, type Setting } from "./setting";

/** Which lines a rule starts or ends at. */
export interface Trigger {
  readonly pattern?: Pattern;
  readonly line?: number;
  /** Only this match counts. */
  readonly match?: number;
}

/** One entry of `[run_dependent_text]` or `[unordered_text]`. */
export interface Rule {
  readonly text: string;
  readonly trigger: Trigger;
  readonly range?: { readonly end: Trigger; readonly includesStart: boolean; readonly includesEnd: boolean };
  readonly lines: number;
  readonly previousLines: number;
  readonly word?: { readonly number: number; readonly andAfter: boolean };
  readonly replacement?: string;
}

/** Where a test runs, and its folder's path within its suite. */
export interface TestPaths {
  readonly sandbox: string;
  readonly testPath: string;
}

const RANGE = /\{(\[?)->(\]?)\}/;
const MODIFIER = /\{(REPLACE|WORD|LINES|PREVLINES|LINE|MATCH|INTERNAL) ([^}]*)\}/g;

export function parseRule(setting: Setting, paths: TestPaths): Rule {
  const { value } = setting;
  const [start = "", opening, closing, end, ...more] = value.split(RANGE);
  if (more.length > 0) refuse(setting, "a filter can have only one range");
  const modifiers = modifiersIn(value);
  const word = modifiers.get("WORD");
  return {
    text: value,
    trigger: triggerOf({ ...setting, value: start }, paths),
    range:
      end === undefined
        ? undefined
        : {
            end: triggerOf({ ...setting, value: end }, paths),
            includesStart: opening === "[",
            includesEnd: closing === "]",
          },
    lines: countIn(setting, "LINES") ?? 1,
    previousLines: countIn(setting, "PREVLINES") ?? 0,
    word: word === undefined ? undefined : wordOf(word, setting),
    replacement: modifiers.get("REPLACE"),
  };
}

function triggerOf(setting: Setting, paths: TestPaths): Trigger {
  const line = countIn(setting, "LINE");
  if (line !== undefined) return { line };
  const internal = modifiersIn(setting.value).get("INTERNAL");
  if (internal === "writedir") return { pattern: sandboxPattern(paths) };
  if (internal !== undefined) refuse(setting, `{INTERNAL ${internal}} is not supported`);
  if (setting.value === "")
    refuse(setting, "an empty pattern is not supported, since it would hide every line");
  return { pattern: patternOf(setting.value.replace(MODIFIER, "")), match: countIn(setting, "MATCH") };
}

/** This run's sandbox, or an earlier one's: a folder named for its time, then the test's path. */
function sandboxPattern({ sandbox, testPath }: TestPaths): Pattern {
  const [current = "", tail = ""] = [sandbox, `/${testPath}`].map((path) =>
    path.split(/[\\/]/).map(literally).join("[\\\\/]"),
  );
  const earlier = `(?<![^ "=])[^ "=]*\\d\\d[A-Za-z]{3}\\d{6}[^ "=]*${tail}`;
  return { regex: new RegExp(`${earlier}|${current}`, "g"), isLiteral: true };
}

function modifiersIn(text: string): Map<string | undefined, string | undefined> {
  return new Map(Array.from(text.matchAll(MODIFIER), ([, name, parameter]) => [name, parameter]));
}

function countIn(setting: Setting, modifier: string): number | undefined {
  const count = modifiersIn(setting.value).get(modifier)?.trim();
  if (count === undefined) return undefined;
  return /^\d+$/.test(count) ? Number(count) : refuse(setting, `{${modifier} ${count}} needs a whole number`);
}

function wordOf(parameter: string, setting: Setting): Rule["word"] {
  const [, number, plus] =
    /^\s*(-?\d+)(\+?)\s*$/.exec(parameter) ?? refuse(setting, `{WORD ${parameter}} needs a whole number`);
  return { number: Number(number) || 1, andAfter: plus === "+" };
}
