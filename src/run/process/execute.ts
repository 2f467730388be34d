import type { SpawnOptions } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { MAX_OUTPUT_BYTES } from "../../core/limits";
import { namingFile } from "../../store/files";
import { CAN_APPEND } from "./appending";
import { spawnGroup } from "./process-group";
import { temporaryFolder } from "./temporary-folder";

interface ExecuteOptions extends Pick<SpawnOptions, "cwd" | "env" | "shell" | "signal"> {
  readonly stdinFile?: string;
  readonly timeoutMs?: number;
}

interface ProgramExit {
  /** Null if a signal ended the program. */
  readonly exitCode: number | null;
  readonly signal: NodeJS.Signals | null;
  readonly exceeded?: "time" | "output";
}

interface Execution extends ProgramExit {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
}

const POLL_MS = 25;

/**
 * Runs a program to its end, then ends whatever it left running. Rejects if it cannot start.
 * Its streams are files: Node's pipes are sockets, which a script cannot open as /dev/stdin.
 */
export async function execute(
  program: string,
  parameters: readonly string[],
  options: ExecuteOptions,
): Promise<Execution> {
  const folder = temporaryFolder();
  const outputs = ["stdout", "stderr"].map((name) => path.join(folder.path, name));
  const stdio = [
    fs.openSync(options.stdinFile ?? os.devNull, "r"),
    ...outputs.map((file) => fs.openSync(file, CAN_APPEND ? "a" : "w")),
  ];
  const isFlooded = (): boolean =>
    outputs.reduce((size, file) => size + fs.statSync(file).size, 0) > MAX_OUTPUT_BYTES;
  try {
    const ending = await supervise(program, parameters, { ...options, stdio }, isFlooded);
    // A program that could not write its output may have said nothing of it.
    const probe = path.join(folder.path, "probe");
    namingFile(os.tmpdir(), () => fs.writeFileSync(probe, "."));
    const [stdout = Buffer.alloc(0), stderr = Buffer.alloc(0)] = ending.exceeded
      ? []
      : outputs.map((file) => fs.readFileSync(file));
    return { ...ending, stdout, stderr };
  } finally {
    for (const descriptor of stdio) fs.closeSync(descriptor);
    folder.remove();
  }
}

async function supervise(
  program: string,
  parameters: readonly string[],
  { timeoutMs = Infinity, signal: calledOff, ...options }: ExecuteOptions & SpawnOptions,
  isFlooded: () => boolean,
): Promise<ProgramExit> {
  const { leader, kill } = spawnGroup(program, parameters, options);
  const deadline = performance.now() + timeoutMs;
  let isLate = false;
  const poll = setInterval(() => {
    isLate = performance.now() > deadline;
    if (isLate || isFlooded() || calledOff?.aborted) kill();
  }, POLL_MS);
  try {
    const [exitCode, signal] = (await once(leader, "exit")) as [
      ProgramExit["exitCode"],
      ProgramExit["signal"],
    ];
    // A program that had ended by itself was not late: we were.
    return {
      exitCode,
      signal,
      exceeded: isFlooded() ? "output" : isLate && exitCode !== 0 ? "time" : undefined,
    };
  } finally {
    clearInterval(poll);
    kill();
  }
}
