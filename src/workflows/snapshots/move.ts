// One test file on its way from snapshots to matches.
import fs from "node:fs";
import path from "node:path";
import { parseCode, type Code } from "../../core/code/syntax";
import { diffLines, splitLines } from "../../core/diff/line-diff";
import { textFromBytes, textToBytes } from "../../core/lossless-text";
import { relativeName } from "../../core/paths";
import { discard, writeAtomically } from "../../store/files";
import { setInlineMark } from "../../store/inline";
import { baseFor, parseStoredFile, type StoredFile } from "../../store/names";
import { promote } from "../../store/promote";
import { stemOf } from "../../suites/project";
import { unitsIn, withMatches, type Unit } from "./rewrite";
import type { Results, TestResult } from "./run-tests";
import { dropSnapshots } from "./snap-file";

export interface Left {
  readonly file: string;
  readonly line: number;
  readonly reason: string;
}

const CLASH = /Two matches would share|has met two different values/;

export class Move {
  /** Those that are still to be moved. */
  units: readonly Unit[];
  approved = 0;
  readonly left: Left[] = [];
  private readonly source: string;
  private readonly code?: Code;
  /** The approved and received files that were there before it began. */
  private earlier?: ReadonlySet<string>;
  /** Its tests as they ran on their snapshots. */
  private before: readonly TestResult[] = [];
  /** For a line of the file as it is now, the line that it was. */
  private oldLineOf = (line: number): number => line;
  private isFinished = false;

  constructor(
    private readonly root: string,
    readonly file: string,
    private readonly runner: string,
  ) {
    this.source = textFromBytes(fs.readFileSync(file));
    this.code = parseCode(file, this.source);
    this.units = this.code ? unitsIn(this.code) : [];
    if (!this.code)
      this.left.push({ file: relativeName(root, file), line: 1, reason: "its syntax cannot be read" });
    for (const unit of this.units) if (unit.obstacle) this.leave([unit], unit.obstacle);
  }

  leaveFailing(results: Results): void {
    this.before = this.testsIn(results);
    this.earlier = new Set(this.storedFiles().map((each) => each[each.role]));
    const lines = this.source.split("\n");
    for (const test of this.before) {
      const isItsOwn = ({ lines: [first] }: Unit): boolean =>
        lines[first - 1]?.split(/["'`]/).includes(test.titles.at(-1) ?? "") ?? false;
      if (test.hasFailed) this.leave(this.unitsOf(test), "its test does not pass");
      else if (!test.hasPassed) this.leave(this.units.filter(isItsOwn), "its test is skipped");
    }
  }

  rewrite(): void {
    const { code, units, source } = this;
    if (code === undefined || units.length === 0) return this.putBackUnlessFinished();
    this.removeNewFiles();
    const text = withMatches(code, units, this.runner);
    this.oldLineOf = (line) => lineBefore(source, text, line);
    writeAtomically(this.file, textToBytes(text));
  }

  /** Returns whether it has left any, and so must be rewritten. */
  leaveClashing(results: Results): boolean {
    const count = this.units.length;
    for (const test of this.testsIn(results).filter(({ message }) => CLASH.test(message)))
      this.leave(
        this.unitsOf(test),
        "it runs more than once under one title, so each time needs a label of its own",
      );
    return this.units.length < count;
  }

  approve(): void {
    const pending = this.units.length > 0 ? this.newFiles().filter(({ role }) => role === "received") : [];
    for (const file of pending) promote(file);
    this.approved = pending.length;
  }

  /** The snapshots go last, so that nothing but the test file ever has to be put back. */
  finishIfGreen(results: Results): void {
    const tests = this.testsIn(results);
    const broken = tests.find(({ hasFailed }, at) => hasFailed && !this.before[at]?.hasFailed);
    if (broken)
      this.leave(
        this.units,
        `"${broken.titles.join(" ")}" does not pass as a match: ${broken.message.trim().split("\n")[0]}`,
      );
    if (this.units.length === 0) return;
    this.isFinished = true;
    const bases = this.newFiles().map(({ base }) => base);
    const hasMaster = ({ titles }: TestResult): boolean => {
      const own = baseFor(stemOf(this.file), titles.join(" "));
      return bases.some((base) => base === own || base.startsWith(`${own}.`));
    };
    const keepsNone = this.left.length === 0;
    dropSnapshots(
      this.file,
      tests.filter((test) => test.hasPassed && (keepsNone || hasMaster(test))).map(({ titles }) => titles),
    );
  }

  putBackUnlessFinished(): void {
    if (this.isFinished || this.earlier === undefined) return;
    this.approved = 0;
    this.removeNewFiles();
    if (textFromBytes(fs.readFileSync(this.file)) !== this.source)
      writeAtomically(this.file, textToBytes(this.source));
  }

  private testsIn(results: Results): readonly TestResult[] {
    const { tests = [], problem } = results.get(this.file) ?? {
      problem: `${this.runner} does not run this file`,
    };
    if (problem !== undefined) this.leave(this.units, problem);
    return tests;
  }

  /** All of them, if its failure does not say where it was. */
  private unitsOf({ lines }: TestResult): readonly Unit[] {
    const old = lines.map(this.oldLineOf);
    if (old.length === 0) return this.units;
    return this.units.filter(({ lines: [first, last] }) => old.some((line) => first <= line && line <= last));
  }

  private leave(units: readonly Unit[], reason: string): void {
    for (const { line } of units) this.left.push({ file: relativeName(this.root, this.file), line, reason });
    this.units = this.units.filter((unit) => !units.includes(unit));
  }

  private storedFiles(): StoredFile[] {
    const [folder, stem] = [path.dirname(this.file), stemOf(this.file)];
    const files = fs.readdirSync(folder).map((name) => path.join(folder, name));
    return files.flatMap((each) => (each.startsWith(`${stem}.`) ? (parseStoredFile(each) ?? []) : []));
  }

  private newFiles(): StoredFile[] {
    return this.storedFiles().filter((each) => !this.earlier?.has(each[each.role]));
  }

  private removeNewFiles(): void {
    for (const each of this.newFiles()) {
      discard(each[each.role]);
      setInlineMark(each, undefined);
    }
  }
}

function lineBefore(before: string, after: string, line: number): number {
  const earlier = diffLines(splitLines(before), splitLines(after)).blocks.findLast(
    ({ afterStart }) => afterStart < line,
  );
  if (earlier === undefined) return line;
  return line <= earlier.afterEnd ? earlier.beforeStart + 1 : line - earlier.afterEnd + earlier.beforeEnd;
}
