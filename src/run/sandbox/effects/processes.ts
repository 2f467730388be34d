import childProcess from "node:child_process";
import { PassThrough } from "node:stream";
import workerThreads from "node:worker_threads";
import { refusal, type Guard } from "./guard";

export function containProcesses(guard: Guard): void {
  // `spawn`, `exec`, `execFile` and `fork` all end here.
  guard.replace(
    childProcess.ChildProcess.prototype,
    "spawn",
    ({ self, parameters: [options], note, noteRefusal, rules }) => {
      noteRefusal("node:child_process");
      const { args = [], shell } = options as { args?: string[]; shell?: unknown };
      const words = shell ? args.slice(-1) : args.map((word) => (word === process.execPath ? "node" : word));
      note("child_process.spawn", [...words, ...(rules.asksObjects ? settingOf(options) : [])]);
      const stdio = [0, 1, 2].map(() => new PassThrough());
      const [stdin, stdout, stderr] = stdio;
      if (rules.asksObjects) stdin?.on("data", (chunk) => note("stdin.write", [String(chunk)]));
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
    guard.replace(
      childProcess,
      name,
      ({ parameters: [program, words, options], note, noteRefusal, rules }) => {
        noteRefusal("node:child_process");
        note("child_process.spawn", [
          program === process.execPath ? "node" : program,
          ...(Array.isArray(words) ? (words as unknown[]) : []),
          ...(rules.asksObjects ? settingOf(Array.isArray(words) ? options : (words ?? options)) : []),
        ]);
        const error = refusal("starting a program");
        if (name !== "spawnSync") throw error;
        return { error, status: null, signal: null, output: null, pid: 0, stdout: null, stderr: null };
      },
    );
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

/** A program's folder, its input, and the variables in which it differs from its parent. */
function settingOf(options: unknown): object[] {
  const { cwd, input, env, envPairs } = Object(options) as {
    cwd?: unknown;
    input?: unknown;
    env?: object;
    envPairs?: string[];
  };
  const given = new Map(
    envPairs?.map((pair) => pair.split(/=(.*)/s, 2) as [string, string]) ??
      Object.entries(env ?? process.env),
  );
  const differing = [...new Set([...given.keys(), ...Object.keys(process.env)])].filter(
    (name) => given.get(name) !== process.env[name],
  );
  const inherits = Object.keys(process.env).some((name) => given.has(name));
  const variables = Object.fromEntries(
    differing.filter((name) => inherits || given.has(name)).map((name) => [name, given.get(name)]),
  );
  const setting = {
    ...(cwd != null && { cwd: cwd instanceof URL ? cwd.href : cwd }),
    ...(differing.length > 0 && { [inherits ? "env" : "onlyEnv"]: variables }),
    ...(input != null && { input: Buffer.isBuffer(input) ? String(input) : input }),
  };
  return Object.keys(setting).length > 0 ? [setting] : [];
}
