// Runs a program as a shell would: with arguments, variables, standard input and files.
import fs from "node:fs";
import path from "node:path";
import { Readable } from "node:stream";
import type { Callable } from "../../../core/callable";
import { UserError } from "../../../core/errors";
import { isPlainObject } from "../../../core/json-input";
import { Patches } from "../../sandbox/patches";
import type { Driver, Edge, Scene, Site } from "../edge";

interface RunOptions {
  readonly stdin?: string;
  readonly env?: Record<string, string>;
  readonly files?: Record<string, string>;
}

/** How long a program may go on, on a clock that is virtual by default. */
const PATIENCE_MS = 600_000;
const OPTIONS = ["stdin", "env", "files"];

export class ProgramEdge implements Edge {
  private load!: Callable;

  constructor(private readonly site: Site) {}

  start(subject: unknown): void {
    if (typeof subject !== "function" || this.site.loader.startProgram?.() === undefined)
      throw new UserError('a program is given as a function that loads it, like () => require("../cli.js")');
    this.load = subject as Callable;
  }

  driverFor(scene: Scene): Driver {
    const { printout, mark, failure } = scene;
    const say = (code: unknown): void => {
      const number = Number(code ?? process.exitCode ?? 0);
      printout.printLine(`exit code ${number}`);
      mark(`run ${number}`);
      if (number === 0) mark("run");
    };
    let hasRun = false;
    const run = async (words: unknown[] = [], options: RunOptions = {}): Promise<void> => {
      if (hasRun) throw new UserError("a script can run its program only once");
      hasRun = true;
      const [patches, { exitCode }] = [this.surroundings(words, options), process];
      const thrown = new Promise<void>((resolve) => {
        printout.onUncaught = (error) => {
          if (!printout.hasExited) printout.printLine(`threw ${failure(error)}`);
          process.exitCode = 1;
          resolve();
        };
      });
      printout.onExit = say;
      patches.apply();
      try {
        await Promise.race([this.toItsEnd(scene), thrown, printout.exited]);
        if (!printout.hasExited) say(undefined);
      } finally {
        patches.revert();
        process.exitCode = exitCode;
      }
    };
    return { steps: { run } };
  }

  private surroundings(words: unknown[], options: RunOptions): Patches {
    if (
      !Array.isArray(words) ||
      !isPlainObject(options) ||
      Object.keys(options).some((key) => !OPTIONS.includes(key))
    )
      throw new UserError(`run takes a list of arguments, and then any of ${OPTIONS.join(", ")}`);
    const { stdin = "", env = {}, files = {} } = options as RunOptions;
    const { loader, effects } = this.site;
    for (const [name, text] of Object.entries(files)) effects?.put(path.resolve(name), Buffer.from(text));
    const bytes = Buffer.from(stdin);
    const patches = new Patches().add(process.env, env).add(process, {
      argv: [process.execPath, loader.startProgram?.(), ...words.map(String)],
      stdin: Object.assign(Readable.from(bytes.length > 0 ? [bytes] : [], { objectMode: false }), { fd: 0 }),
    });
    patches.wrap(fs, "readFileSync", (read) => (file, how) => {
      if (file !== 0 && file !== "/dev/stdin") return read(file, how);
      const encoding = (isPlainObject(how) ? how.encoding : how) as BufferEncoding | undefined;
      return encoding ? bytes.toString(encoding) : bytes;
    });
    return patches;
  }

  private async toItsEnd({ printout, replies, catchUp }: Scene): Promise<void> {
    try {
      await this.load();
    } catch (error) {
      return printout.onUncaught?.(error);
    }
    for (let ms = 1000; !printout.isOver; ms *= 2) {
      await new Promise((resolve) => setTimeout(resolve, ms));
      await catchUp();
      if (replies.hasBeenAsked) await replies.settled();
      if (!this.site.visit.hasTimers()) return;
      if (ms > PATIENCE_MS) return printout.printLine("still running");
    }
  }
}
