import { spawn, spawnSync, type ChildProcess, type SpawnOptions } from "node:child_process";
import { onExit } from "./on-exit";

export interface ProcessGroup {
  readonly leader: ChildProcess;
  /** Ends the program and all that it started. This also happens when we exit. */
  readonly kill: () => void;
}

const isWindows = process.platform === "win32";

export function spawnGroup(
  program: string,
  parameters: readonly string[],
  options: SpawnOptions,
): ProcessGroup {
  // On Windows, `npm` is a batch file, which Node's own `spawn` cannot start.
  const start = isWindows && program !== process.execPath ? (require("cross-spawn") as typeof spawn) : spawn;
  const leader = start(program, parameters, { ...options, detached: !isWindows, windowsHide: true });
  return { leader, kill: onExit(() => killGroup(leader)) };
}

function killGroup(leader: ChildProcess): void {
  const { pid, exitCode } = leader;
  if (pid === undefined) return;
  try {
    if (!isWindows) process.kill(-pid, "SIGKILL");
    else if (exitCode === null && spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]).status !== 0)
      leader.kill();
  } catch {
    // The group has already ended.
  }
}
