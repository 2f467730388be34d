import type { Ending } from "../../core/function-output";
import { MAX_OUTPUT_BYTES, OUTPUT_TOO_LARGE } from "../../core/limits";
import { crash, type Crash, type Note, type Ran } from "../../core/outputs";
import { Describer } from "../../core/print/describe";
import { compactly } from "../../core/print/printed";

const CHUNKS_PER_PAGE = 4096;

/** What one run of user code has printed and left behind. */
export class Printout {
  crash?: Crash;
  /** Something has gone straight to a descriptor since the printed text was last taken. */
  hasWrittenDirectly = false;
  /** Settles when the run crashes, so that nobody waits for it any longer. */
  readonly crashed: Promise<Crash>;
  private announce: (crash: Crash) => void = () => undefined;
  /** Settles when contained code calls `process.exit`. */
  readonly exited: Promise<Ending>;
  missingName?: Ran["missingName"];
  /** What was kept from the code, for the reader of its text to know. */
  readonly notes = new Set<Note>();
  /** The files that the first request or program to be refused was started through, from the innermost. */
  stoppedIn?: string[];
  show = (value: unknown): string => compactly(this.silently(() => new Describer().describe(value)));
  private announceExit: (ending: Ending) => void = () => undefined;
  private isMidLine = false;
  private pages: string[] = [];
  private chunks: string[] = [];
  private size = 0;
  isOver = false;
  hasExited = false;
  marksStderr = false;
  /** While this is set, it takes what the code prints, and only our own lines are kept. */
  onLog?: (text: string) => void;
  /** While this is set, it takes the errors that nothing has caught. */
  onUncaught?: (error: unknown) => void;
  /** Says that the code has exited. */
  onExit = (code: unknown): void => this.noteCall("process.exit", code === undefined ? [] : [code]);
  /** What effects were given and cannot be read at once, such as an upload. Each gives a line. */
  readonly unread: (() => Promise<void>)[] = [];

  /** `takeDirect` gives what has gone straight to a descriptor since it was last called. */
  constructor(private readonly takeDirect: () => string = () => "") {
    this.crashed = new Promise((resolve) => (this.announce = resolve));
    this.exited = new Promise((resolve) => (this.announceExit = resolve));
  }

  print(text: string, stream?: "stdout" | "stderr"): void {
    if (this.isOver) return;
    if (this.onLog) return this.onLog(text);
    this.catchUp();
    const marked = (line: string, at: number): string =>
      at === 0 && this.isMidLine ? line : `stderr: ${line}`;
    this.add(stream === "stderr" && this.marksStderr ? text.replace(/[^\n]+/g, marked) : text);
  }

  printLine(line: string): void {
    if (this.isOver) return;
    this.catchUp();
    this.add(`${this.isMidLine ? "\n" : ""}${line}\n`);
  }

  /** A callee that ends in `=` is a field that was set. */
  noteCall(callee: string, parameters: readonly unknown[]): void {
    if (this.isOver) return;
    const shown = parameters.map((parameter) => this.show(parameter)).join(", ");
    this.printLine(callee.endsWith("=") ? `${callee} ${shown}` : `${callee}(${shown})`);
  }

  /** Ends the input, even if user code catches what this throws. */
  exit(code: unknown): never {
    this.onExit(code);
    this.end();
    this.hasExited = true;
    this.announceExit({ kind: "returned", value: "" });
    throw new Error("it called process.exit");
  }

  private catchUp(): void {
    const direct = this.takeDirect();
    if (this.onLog) return this.onLog(direct);
    this.hasWrittenDirectly ||= direct !== "";
    if (direct !== "") this.add(direct);
  }

  private add(text: string): void {
    if (text !== "") this.isMidLine = !text.endsWith("\n");
    this.size += text.length;
    if (this.size > MAX_OUTPUT_BYTES) this.abort(OUTPUT_TOO_LARGE);
    // Millions of tiny strings would outweigh their text many times over.
    if (this.chunks.push(text) === CHUNKS_PER_PAGE) this.pages.push(this.chunks.splice(0).join(""));
  }

  /** Hands over what has been printed so far. */
  takePrinted(): string {
    this.catchUp();
    this.isMidLine = false;
    return this.pages.splice(0).join("") + this.chunks.splice(0).join("");
  }

  /** Runs code of the user's, such as a getter, that only we call. */
  silently<Result>(action: () => Result): Result {
    const { isOver } = this;
    this.isOver = true;
    try {
      return action();
    } finally {
      this.isOver = isOver;
    }
  }

  /** The crash stands even if user code catches what this throws. */
  abort(reason: string): never {
    this.fail(crash(reason));
    throw new Error(reason);
  }

  fail(crash: Crash): void {
    this.crash ??= crash;
    this.announce(crash);
  }

  end(): void {
    this.isOver = true;
  }
}
