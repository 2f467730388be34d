// Which of two trees' files differ, and where.
import path from "node:path";
import { both, SIDE_NAMES, type Both } from "../core/both";
import { changesBetween, type CodeChanges } from "../core/code/changes";
import { parseCode, type Code } from "../core/code/syntax";
import { lazy } from "../core/lazy";
import { relativeName } from "../core/paths";
import { readSource } from "../run/loader/files";
import { Sources } from "../run/loader/sources";
import type { Tree } from "../run/versions/tree";
import { isFile } from "../store/files";

const proof = lazy(() => require("./same-code") as typeof import("./same-code"));

export interface ChangedFile extends CodeChanges {
  readonly names: Both<string>;
  readonly paths: Both<string>;
  /** Missing on a side that lacks the file, or where it cannot be parsed. */
  readonly code: Partial<Both<Code>>;
}

/** No run can be known to reach this. */
const UNREADABLE: CodeChanges = { lines: [{ after: { line: 1, spots: [{ region: -1 }] } }], nodes: [] };

export class ChangedCode {
  private readonly known = new Map<string, ChangedFile | undefined>();

  /** The files whose text has changed, and which are proved to do the same. */
  readonly proved: string[] = [];
  private readonly pairs: Both<string>[] = [];
  readonly roots: Both<string>;
  private readonly sources: () => Both<Sources>;

  /** `rewritten` gives some files other texts than they have on disk. */
  constructor(
    trees: Both<Tree>,
    readonly rewritten: ReadonlyMap<string, string> = new Map(),
  ) {
    this.roots = both((side) => trees[side].root);
    this.sources = lazy(() => both((side) => new Sources(trees[side])));
  }

  /** Lets an old file and a new one stand for each other. */
  pair(names: Both<string>): void {
    this.pairs.push(names);
  }

  /** What a file is called on each side. */
  namesOf(name: string): Both<string> {
    return this.pairs.find((pair) => Object.values(pair).includes(name)) ?? both(() => name);
  }

  /** The changed files among all that have been asked about. */
  get files(): ChangedFile[] {
    return [...this.known.values()].filter((file) => file !== undefined);
  }

  named(name: string): ChangedFile | undefined {
    const names = this.namesOf(name);
    if (!this.known.has(names.after)) this.known.set(names.after, this.compare(names));
    return this.known.get(names.after);
  }

  among(paths: Both<readonly string[]>): ChangedFile[] {
    const names = SIDE_NAMES.flatMap((side) =>
      paths[side].map((file) => relativeName(this.roots[side], file)),
    );
    return [...new Set(names.flatMap((name) => this.named(name) ?? []))];
  }

  private compare(names: Both<string>): ChangedFile | undefined {
    const paths = both((side) => path.resolve(this.roots[side], names[side]));
    const texts = both(
      (side) =>
        this.rewritten.get(paths[side]) ?? (isFile(paths[side]) ? readSource(paths[side]) : undefined),
    );
    if (texts.before === texts.after) return undefined;
    const code = both((side) =>
      texts[side] === undefined ? undefined : parseCode(paths[side], texts[side]),
    );
    const isReadable = SIDE_NAMES.every((side) => code[side] || texts[side] === undefined);
    const changes = isReadable ? changesBetween(code) : UNREADABLE;
    const isSame =
      changes.lines.length === 0 ||
      (!!code.before && !!code.after && proof().isSameCode(paths, this.sources()));
    if (isSame && code.before && code.after) this.proved.push(names.after);
    return isSame ? undefined : { names, paths, code, ...changes };
  }
}
