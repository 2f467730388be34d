import type { SpawnOptions } from "node:child_process";
import { MAX_OUTPUT_BYTES } from "../core/limits";
import { spawnGroup } from "./process-group";

export interface ExecuteOptions extends Pick<SpawnOptions, "cwd" | "env" | "shell"> {
  readonly stdin?: Uint8Array;
  readonly timeoutMs?: number;
}

export interface Execution {
  readonly stdout: Buffer;
  readonly stderr: Buffer;
  /** Null if a signal ended the program. */
  readonly exitCode: number | null;
  readonly signal: NodeJS.Signals | null;
  /** The limit for which we ended it. */
  readonly exceeded?: "time" | "output";
}

/** Runs a program to its end, then ends whatever it left running. Rejects if it cannot start. */
export function execute(
  program: string,
  parameters: readonly string[],
  { stdin, timeoutMs, ...options }: ExecuteOptions,
): Promise<Execution> {
  return new Promise((resolve, reject) => {
    const { leader, kill } = spawnGroup(program, parameters, { ...options, stdio: "pipe" });
    let exceeded: Execution["exceeded"];
    const giveUp = (limit: Execution["exceeded"]): void => {
      exceeded ??= limit;
      kill();
      // A daemon that has left the group may still hold these open.
      for (const stream of [leader.stdout, leader.stderr]) stream?.destroy();
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, timeoutMs, "time");

    let size = 0;
    const [stdout = [], stderr = []] = [leader.stdout, leader.stderr].map((stream) => {
      const chunks: Buffer[] = [];
      stream?.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_OUTPUT_BYTES) giveUp("output");
        else chunks.push(chunk);
      });
      return chunks;
    });
    // A program is free to end without reading its input.
    leader.stdin?.on("error", () => undefined).end(stdin);
    leader.on("error", reject);
    leader.on("close", (exitCode, signal) => {
      clearTimeout(timer);
      kill();
      resolve({ stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr), exitCode, signal, exceeded });
    });
  });
}
