import { spawnSync } from "node:child_process";
import { death, timeOut } from "../../core/outputs";
import type { Opened } from "../cases/loaded-cases";
import { kindOf } from "../cases/written-settings";
import type { CasesSource } from "../runner";
import type { Tree } from "../versions/tree";
import { OutputFile } from "./output-file";
import { commandFor } from "./runner-process";

/** Compiling is no part of an input's time, and here the two cannot be told apart. */
const LIMIT_MS = 60_000;

/** Opens a cases file in a process of its own, for a caller that cannot wait. */
export function openNow(tree: Tree, file: CasesSource): Opened {
  const { parameters, ...options } = commandFor(tree, kindOf(file));
  const words = [...parameters, file.path, ...(file.release ? [file.release] : [])];
  const printed = new OutputFile();
  const { output, error, status } = spawnSync(process.execPath, words, {
    ...options,
    stdio: ["ignore", printed.descriptor, printed.descriptor, "pipe"],
    timeout: LIMIT_MS,
    killSignal: "SIGKILL",
    maxBuffer: Infinity,
  });
  printed.close();
  const answer = String(output[3] ?? "");
  if (answer !== "") return JSON.parse(answer) as Opened;
  return error ? timeOut(LIMIT_MS) : death(`ended with exit code ${status} before it had loaded`);
}
