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
  const leader = spawn(program, parameters, { ...options, detached: !isWindows, windowsHide: true });
  return { leader, kill: onExit(() => killGroup(leader)) };
}

function killGroup({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (!isWindows) process.kill(-pid, "SIGKILL");
    else if (exitCode === null) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  } catch {
    // The group has already ended.
  }
}
