import { splitLines } from "../../../core/diff/line-diff";
import { replaceMatches } from "./pattern";
import type { Rule, Trigger } from "./rule";

/** A line keeps its place when it is dropped, since rules count lines and mark ranges in the whole text. */
interface Line {
  text: string;
  isDropped: boolean;
}

export function withoutRunDependent(text: string, rules: readonly Rule[]): string {
  return rules.length === 0 ? text : applyAll(text, rules).kept;
}

/** Moves the lines that each rule matches to the end, sorted. */
export function withUnorderedSorted(text: string, rules: readonly Rule[]): string {
  if (rules.length === 0) return text;
  const { kept, dropped } = applyAll(text, rules);
  const groups = rules.map((rule, index) => {
    const lines = dropped[index]?.sort() ?? [];
    return lines.length === 0 ? "" : `-- in any order: ${rule.text} --\n${lines.join("")}`;
  });
  return kept + groups.join("");
}

function applyAll(text: string, rules: readonly Rule[]): { kept: string; dropped: string[][] } {
  const lines = splitLines(text).map((each) => ({ text: each, isDropped: false }));
  const dropped = rules.map((rule) =>
    rule.range ? applyRange(lines, rule, rule.range) : apply(lines, rule),
  );
  return { kept: lines.map((line) => (line.isDropped ? "" : line.text)).join(""), dropped };
}

function apply(lines: readonly Line[], rule: Rule): string[] {
  const isTrigger = matcherFor(rule.trigger);
  const spansLines = rule.lines > 1 || rule.previousLines > 0;
  const dropped: Line[][] = [];
  let next = 0;
  for (const [index, line] of lines.entries()) {
    if (index < next || (line.isDropped && !spansLines) || !isTrigger(line.text, index)) continue;
    next = index + rule.lines;
    dropped.push(lines.slice(Math.max(0, index - rule.previousLines), index));
    if (rule.replacement !== undefined && rule.word === undefined)
      line.text = replaced(line.text, rule.trigger, rule.replacement);
    else dropped.push(afterWordEdits([line], rule));
    dropped.push(afterWordEdits(lines.slice(index + 1, next), rule));
  }
  return drop(dropped.flat());
}

/** A range hides nothing unless some line opens it without closing it, and none is opened after the last line that could close it. */
function applyRange(lines: readonly Line[], rule: Rule, range: NonNullable<Rule["range"]>): string[] {
  const matchesOf = (trigger: Trigger): boolean[] => {
    const isMatch = matcherFor(trigger);
    return lines.map(({ text }, index) => isMatch(text, index));
  };
  const [starts, ends] = [matchesOf(rule.trigger), matchesOf(range.end)];
  const first = starts.findIndex((isStart, index) => isStart && !ends[index]);
  const last = ends.lastIndexOf(true);
  if (first < 0 || last < first) return [];
  const dropped: Line[][] = [];
  for (let start = starts.indexOf(true); start >= 0 && start < last;) {
    const end = ends.indexOf(true, start + 1);
    dropped.push(afterWordEdits(lines.slice(start + Number(!range.includesStart), end), rule));
    if (range.includesEnd) dropped.push(lines.slice(end, end + 1));
    start = starts.indexOf(true, end + 1);
  }
  return drop(dropped.flat());
}

function matcherFor({ pattern, line, match }: Trigger): (text: string, index: number) => boolean {
  let matches = 0;
  if (pattern === undefined) return (_text, index) => index + 1 === line;
  return (text) => text.search(pattern.regex) >= 0 && (match === undefined || ++matches === match);
}

function replaced(text: string, { pattern }: Trigger, replacement: string): string {
  const [body, ending] = splitEnding(text);
  return (pattern ? replaceMatches(body, pattern, replacement) : replacement) + ending;
}

/** A rule about words edits the lines. Any other leaves them to be dropped. */
function afterWordEdits(lines: Line[], { word, replacement }: Rule): Line[] {
  if (word === undefined) return lines;
  for (const line of lines) {
    const [body, ending] = splitEnding(line.text);
    const pieces = body.split(" ");
    const places = pieces.flatMap((piece, index) => (piece === "" ? [] : index));
    const place = places.at(word.number > 0 ? word.number - 1 : word.number);
    if (place !== undefined)
      pieces.splice(place, word.andAfter ? Infinity : 1, ...(replacement ? [replacement] : []));
    line.text = pieces.join(" ").trimEnd() + ending;
  }
  return [];
}

function drop(lines: readonly Line[]): string[] {
  return lines.flatMap((line) => {
    if (line.isDropped) return [];
    line.isDropped = true;
    return line.text;
  });
}

function splitEnding(line: string): [body: string, ending: string] {
  return line.endsWith("\n") ? [line.slice(0, -1), "\n"] : [line, ""];
}
