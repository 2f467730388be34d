// The lines on which two versions of a file differ in what they do.
import type { Node } from "@babel/types";
import { both, SIDE_NAMES, type Both } from "../both";
import { diffLines } from "../diff/line-diff";
import { groupBy } from "../group-by";
import { lineAt } from "./lines";
import { rangeOf, type Code } from "./syntax";
import { END, phrasesOf, type CodeSpot, type Token } from "./tokens";

/** A line has run when all of its spots have. */
export interface ChangedLine {
  readonly line: number;
  readonly spots: readonly CodeSpot[];
}

export interface CodeChanges {
  /** Each new line, with the old one that it replaced. Either may be missing. */
  readonly lines: readonly Partial<Both<ChangedLine>>[];
  /** The nodes of the statements that changed, on both sides. */
  readonly nodes: readonly Node[];
}

const NEARBY = 20;

export function changesBetween(code: Partial<Both<Code>>): CodeChanges {
  const phrases = both((side) => (code[side] ? phrasesOf(code[side]) : []));
  const blocks = differingRuns(phrases, (phrase) => phrase.map(({ label }) => label).join("\0"));
  const lines = blocks.flatMap((block) => {
    const tokens = changedTokensIn(block);
    const { before, after } = both((side) => linesOf(tokens[side], code[side]?.source ?? ""));
    return Array.from({ length: Math.max(before.length, after.length) }, (_, index) => ({
      before: before[index],
      after: after[index],
    }));
  });
  const nodes = blocks.flatMap((block) =>
    SIDE_NAMES.flatMap((side) => block[side].flat().map(({ node }) => node)),
  );
  return { lines: oneForEachLine(lines), nodes };
}

function differingRuns<Item>(items: Both<readonly Item[]>, keyOf: (item: Item) => string): Both<Item[]>[] {
  return diffLines(items.before.map(keyOf), items.after.map(keyOf)).blocks.map((block) =>
    both((side) => items[side].slice(block[`${side}Start`], block[`${side}End`])),
  );
}

function changedTokensIn(block: Both<Token[][]>): Both<Token[]> {
  const runs = counterpartsIn(block).flatMap((pair) => differingRuns(pair, ({ label }) => label));
  const tokens = both((side) => runs.flatMap((run) => run[side]));
  // One end is like another, so it tells where a change is only if nothing else does.
  const others = both((side) => tokens[side].filter(({ label }) => label !== END));
  return others.before.length + others.after.length > 0 ? others : tokens;
}

/** Pairs each phrase with the one that it was edited from. One that is new, or gone, is paired with nothing. */
function counterpartsIn({ before, after }: Both<Token[][]>): Both<Token[]>[] {
  if (before.length === after.length)
    return after.map((phrase, index) => ({ before: before[index] ?? [], after: phrase }));
  const left = [...before];
  const pairs = after.map((phrase) => {
    const at = left.slice(0, NEARBY).findIndex((old) => areAlike(old, phrase));
    return { before: at < 0 ? [] : (left.splice(at, 1)[0] ?? []), after: phrase };
  });
  return [...pairs, ...left.map((phrase) => ({ before: phrase, after: [] }))];
}

/** Whether most of their tokens, counted from either end, are the same. */
function areAlike(a: readonly Token[], b: readonly Token[]): boolean {
  const same = a.filter(
    ({ label }, at) => label === b[at]?.label || label === b[at + b.length - a.length]?.label,
  );
  return same.length > 0.7 * Math.max(a.length, b.length);
}

function linesOf(tokens: readonly Token[], source: string): ChangedLine[] {
  return Array.from(
    groupBy(tokens, ({ node }) => lineAt(source, rangeOf(node).start)),
    ([line, own]) => {
      const spots = new Map(
        own.map(({ region, holder, row }) => [`${region} ${holder} ${row}`, { region, holder, row }]),
      );
      return { line, spots: [...spots.values()] };
    },
  );
}

/** A line may hold several changes. */
function oneForEachLine(pairs: CodeChanges["lines"]): CodeChanges["lines"] {
  const groups = groupBy(pairs, ({ before, after }) => after?.line ?? -(before?.line ?? 0));
  return Array.from(groups.values(), (group) =>
    both((side) => {
      const own = group.flatMap((pair) => pair[side] ?? []);
      return own[0] && { line: own[0].line, spots: own.flatMap(({ spots }) => spots) };
    }),
  );
}
