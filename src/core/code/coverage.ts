// What some inputs have run of one file.
import { groupBy } from "../group-by";
import type { Branch, SteeredCode } from "./branches";
import { lineAt } from "./lines";
import { parseCode, placesIn, rangeOf, type Range } from "./syntax";

export interface Coverage {
  /** From the project's root. */
  readonly file: string;
  readonly source: string;
  readonly unreached: readonly Range[];
  readonly branches: readonly (Omit<Branch, "mark"> & { readonly isTaken: boolean })[];
}

const DOES_SOMETHING = /^(?!Block|Empty)\w+Statement$|^VariableDeclaration$/;

export function coverageOf(
  file: string,
  { code, branches }: Pick<SteeredCode, "code" | "branches">,
  reached: ReadonlySet<number>,
): Coverage {
  return {
    file,
    source: code.source,
    unreached: code.regions.filter(({ id }) => !reached.has(id)),
    branches: branches.map(({ mark, ...branch }) => ({ ...branch, isTaken: reached.has(mark) })),
  };
}

/** Each file once, with what any of several suites has run of it. */
export function united(all: readonly Coverage[]): Coverage[] {
  const keyOf = ({ start, end }: Range): string => `${start} ${end}`;
  const everyOf = <Part extends Range>(parts: readonly Part[]): Part[][] => [
    ...groupBy(parts, keyOf).values(),
  ];
  return [...groupBy(all, ({ file }) => file).values()].map((own) => {
    if (own.length === 1) return own[0] as Coverage;
    const unreached = everyOf(own.flatMap((each) => each.unreached)).filter(
      ({ length }) => length >= own.length,
    );
    const branches = everyOf(own.flatMap((each) => each.branches)).map(
      (same) => same.find(({ isTaken }) => isTaken) ?? same[0],
    );
    return { ...own[0], unreached: unreached.map(([first]) => first), branches } as Coverage;
  });
}

export function countOfBranches(files: readonly Coverage[]): { reached: number; total: number } {
  const all = files.flatMap(({ branches }) => branches);
  return { reached: all.filter(({ isTaken }) => isTaken).length, total: all.length };
}

/** The lines on which a statement or an arrow's body starts, in order, and whether any of those has run. */
export function linesOf({ file, source, unreached, branches }: Coverage): Map<number, boolean> {
  const program = parseCode(file, source)?.program;
  const starts = (program ? placesIn(program) : [])
    .filter(
      ({ node, parent, key }) =>
        DOES_SOMETHING.test(node.type) ||
        (parent.type === "ArrowFunctionExpression" && key === "body" && node.type !== "BlockStatement"),
    )
    .map(({ node }) => rangeOf(node).start);
  const lines = new Map<number, boolean>();
  // lcov wants each line that has a branch to be counted too.
  for (const at of [...starts, ...branches.map(({ start }) => start)].sort((a, b) => a - b)) {
    const line = lineAt(source, at);
    lines.set(line, lines.get(line) === true || !unreached.some(({ start, end }) => start <= at && at < end));
  }
  return lines;
}
