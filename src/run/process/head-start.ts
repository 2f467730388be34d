// Starting a process is most of a quick check, so one starts while the command is still loading.
import fs from "node:fs";
import path from "node:path";
import type { ProcessKind } from "../sandbox/process-kind";
import type { Tree } from "../versions/tree";
import { RunnerProcess } from "./runner-process";

let waiting: { root: string; kind: ProcessKind; process: RunnerProcess } | undefined;

/** Returns a function that ends the process if nobody has taken it. */
export function giveHeadStart(root: string, writesScripts: boolean): () => void {
  try {
    const kind = writesScripts || isMostlyPinned(path.join(root, "approvals")) ? "clean" : "open";
    waiting = { root, kind, process: new RunnerProcess({ root }, kind) };
  } catch {
    // The command will meet the same error, where it can be reported.
  }
  return () => waiting?.process.stop();
}

export function startProcess(tree: Tree, kind: ProcessKind): RunnerProcess {
  if (waiting?.root !== tree.root || waiting.kind !== kind || tree.copy) return new RunnerProcess(tree, kind);
  const { process } = waiting;
  waiting = undefined;
  return process;
}

/** A guess, which costs only time if it is wrong. */
function isMostlyPinned(folder: string): boolean {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  const count = (part: string): number => names.filter((name) => name.includes(part)).length;
  return 2 * count(".inputs.json") > count(".cases.");
}
