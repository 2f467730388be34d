import childProcess from "node:child_process";
import { PassThrough } from "node:stream";
import workerThreads from "node:worker_threads";
import { refusal, type Guard } from "./guard";

export function containProcesses(guard: Guard): void {
  // `spawn`, `exec`, `execFile` and `fork` all end here.
  guard.replace(
    childProcess.ChildProcess.prototype,
    "spawn",
    ({ self, parameters: [options], note, noteRefusal }) => {
      noteRefusal("node:child_process");
      const { args = [], shell } = options as { args?: string[]; shell?: unknown };
      note(
        "child_process.spawn",
        shell ? args.slice(-1) : args.map((word) => (word === process.execPath ? "node" : word)),
      );
      const stdio = [0, 1, 2].map(() => new PassThrough());
      const [stdin, stdout, stderr] = stdio;
      const child = Object.assign(self as childProcess.ChildProcess, {
        stdio,
        stdin,
        stdout,
        stderr,
        send: () => false,
      });
      (Reflect.get(child, "_handle") as { close(): void } | null)?.close();
      Reflect.set(child, "_handle", null);
      process.nextTick(() => {
        for (const stream of stdio) stream.end();
        child.emit("error", refusal("starting a program"));
        child.emit("close", -1, null);
      });
      return 0;
    },
  );
  for (const name of ["spawnSync", "execSync", "execFileSync"]) {
    guard.replace(childProcess, name, ({ parameters: [program, words], note, noteRefusal }) => {
      noteRefusal("node:child_process");
      note("child_process.spawn", [
        program === process.execPath ? "node" : program,
        ...(Array.isArray(words) ? (words as unknown[]) : []),
      ]);
      const error = refusal("starting a program");
      if (name !== "spawnSync") throw error;
      return { error, status: null, signal: null, output: null, pid: 0, stdout: null, stderr: null };
    });
  }
  guard.replace(workerThreads, "Worker", ({ parameters: [file], note }) => {
    note("new Worker", [String(file)]);
    throw refusal("starting a worker");
  });
  guard.replace(process, "kill", ({ parameters: [id, ...signal], note }) => {
    note("process.kill", [id === process.pid ? "itself" : id, ...signal]);
    return true;
  });
}
