import path from "node:path";
import { lineAt } from "../../core/code/lines";
import { basicMutantsOf, mutantsOf, type Mutant } from "../../core/code/mutants";
import type { TracedCode } from "../../core/code/regions";
import { diffLines, splitLines } from "../../core/diff/line-diff";
import { isInside, relativeName } from "../../core/paths";
import { withUnixLineEnds } from "../../core/saved-text";
import { textsAt } from "../../run/versions/git";
import { Refusal } from "../refusal";

export interface MutantChoice {
  /** Files and folders to confine the mutants to. */
  readonly mutate: readonly string[];
  /** A revision. Only the lines that have changed since are mutated. */
  readonly since?: string;
  /** Leaves out the slips. */
  readonly isBasic?: boolean;
}

/** A line whose mutants a comment calls meaningless. */
export interface IgnoredLine {
  readonly file: string;
  readonly line: number;
  readonly reason: string;
}

const IGNORE = /^\s*assay-ignore-mutants\b:?\s*([^]*?)\s*$/;

export async function chooseMutants(
  loaded: readonly TracedCode[],
  root: string,
  { mutate, since, isBasic }: MutantChoice,
): Promise<{ code: readonly TracedCode[]; mutants: Mutant[]; ignored: IgnoredLine[] }> {
  const code =
    mutate.length === 0 ? loaded : [...new Set(mutate.flatMap((chosen) => codeUnder(chosen, loaded, root)))];
  const earlier =
    since === undefined
      ? undefined
      : await textsAt(
          root,
          since,
          code.map(({ file }) => file),
        );
  const ignored = code.map((each) => ignoredLinesIn(each, root));
  const mutants = code.flatMap((each, index) => {
    const changed = earlier && changedLines(earlier[index] ?? "", each.source);
    return (isBasic ? basicMutantsOf : mutantsOf)(each).filter(({ start, end }) => {
      const [first, last] = [lineAt(each.source, start), lineAt(each.source, end)];
      const isChanged =
        changed === undefined || changed.has(first) || (last - first < 3 && changed.has(last));
      return isChanged && !ignored[index]?.some(({ line }) => line === first);
    });
  });
  return { code, mutants, ignored: ignored.flat() };
}

function codeUnder(chosen: string, code: readonly TracedCode[], root: string): TracedCode[] {
  const inside = code.filter(({ file }) => isInside(file, path.resolve(root, chosen)));
  if (inside.length === 0) throw new Refusal({ kind: "not loaded", path: chosen });
  return inside;
}

function changedLines(before: string, after: string): Set<number> {
  const [old = [], now = []] = [before, after].map((text) =>
    splitLines(withUnixLineEnds(text)).map((line) => line.trim()),
  );
  const { blocks } = diffLines(old, now);
  return new Set(
    blocks.flatMap(({ afterStart, afterEnd }) =>
      Array.from({ length: afterEnd - afterStart }, (_, at) => afterStart + at + 1),
    ),
  );
}

/** A comment after code is about its own line, and one that stands alone is about the next. */
function ignoredLinesIn({ file, source, comments }: TracedCode, root: string): IgnoredLine[] {
  return comments.flatMap(({ text, start, end }) => {
    const reason = IGNORE.exec(text)?.[1];
    if (reason === undefined) return [];
    const place = { file: relativeName(root, file), line: lineAt(source, start) };
    if (reason === "") throw new Refusal({ kind: "no reason", ...place });
    const standsAlone =
      source.slice(source.lastIndexOf("\n", start) + 1, start).trim() === "" &&
      /^[ \t\r]*\n/.test(source.slice(end, end + 80));
    return { ...place, line: standsAlone ? lineAt(source, end) + 1 : place.line, reason };
  });
}
