// Which of two trees' files differ, and where.
import path from "node:path";
import { both, SIDE_NAMES, type Both } from "../core/both";
import { changesBetween, type CodeChanges } from "../core/code/changes";
import { parseCode, type Code } from "../core/code/syntax";
import { relativeName } from "../core/paths";
import { readSource } from "../run/loader/files";
import { isFile } from "../store/files";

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

  /** `pair` names an old file and a new one that stand for each other. */
  constructor(
    readonly roots: Both<string>,
    private readonly pair?: Both<string>,
  ) {}

  /** The changed files among all that have been asked about. */
  get files(): ChangedFile[] {
    return [...this.known.values()].filter((file) => file !== undefined);
  }

  named(name: string): ChangedFile | undefined {
    const names = this.pair && Object.values(this.pair).includes(name) ? this.pair : both(() => name);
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
    const texts = both((side) => (isFile(paths[side]) ? readSource(paths[side]) : undefined));
    if (texts.before === texts.after) return undefined;
    const code = both((side) =>
      texts[side] === undefined ? undefined : parseCode(paths[side], texts[side]),
    );
    const isReadable = SIDE_NAMES.every((side) => code[side] || texts[side] === undefined);
    const changes = isReadable ? changesBetween(code) : UNREADABLE;
    return changes.lines.length === 0 ? undefined : { names, paths, code, ...changes };
  }
}
