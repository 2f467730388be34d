// Starting a process is most of a quick check, so one starts while the command is still loading.
import { RunnerProcess } from "./runner-process";
import type { ProcessKind } from "../sandbox/process-kind";
import type { Tree } from "../versions/tree";

let waiting: { root: string; process: RunnerProcess } | undefined;

/** Returns a function that ends the process if nobody has taken it. */
export function giveHeadStart(root: string): () => void {
  try {
    waiting = { root, process: new RunnerProcess({ root }, "open") };
  } catch {
    // The command will meet the same error, where it can be reported.
  }
  return () => waiting?.process.stop();
}

export function startProcess(tree: Tree, kind: ProcessKind): RunnerProcess {
  if (waiting?.root !== tree.root || tree.copy !== undefined || kind !== "open")
    return new RunnerProcess(tree, kind);
  const { process } = waiting;
  waiting = undefined;
  return process;
}
