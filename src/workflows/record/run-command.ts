import { once } from "node:events";
// On Windows, `npm` is a batch file, which Node's own `spawn` cannot start.
import spawn from "cross-spawn";
import { fieldOf, UserError } from "../../core/errors";
import { JOB_VARIABLE, type Job } from "../../run/record/job";

export interface CommandEnding {
  readonly exitCode: number | null;
  readonly signal: NodeJS.Signals | null;
  /** The user stopped it. */
  readonly wasInterrupted: boolean;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const GRACE_MS = 300;

/** Runs the user's command on their terminal. Meanwhile Ctrl-C stops it, and not us. */
export async function runCommand(
  [program = "", ...words]: readonly string[],
  job: Job,
  keepsStdout: boolean,
): Promise<CommandEnding> {
  const preload = `--require ${JSON.stringify(require.resolve("../../run/record/preload"))}`;
  const env = {
    ...process.env,
    [JOB_VARIABLE]: JSON.stringify(job),
    NODE_OPTIONS: `${preload} ${process.env.NODE_OPTIONS ?? ""}`,
  };
  const child = spawn(program, words, { env, stdio: ["inherit", keepsStdout ? "inherit" : 2, "inherit"] });
  let wasInterrupted = false;
  const passOn = (signal: NodeJS.Signals): void => {
    wasInterrupted = true;
    // A terminal has sent its Ctrl-C to the command too, and a second one may mean "quit at once".
    if (signal === "SIGINT" && process.stdin.isTTY) return;
    // A server may take SIGHUP to mean "reload".
    setTimeout(() => child.kill(signal === "SIGHUP" ? "SIGTERM" : signal), GRACE_MS).unref();
  };
  const usual = SIGNALS.map((signal) => [signal, process.listeners(signal)] as const);
  for (const [signal, listeners] of usual) {
    process.on(signal, passOn);
    for (const listener of listeners) process.off(signal, listener);
  }
  try {
    const [exitCode, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals | null];
    return { exitCode, signal, wasInterrupted };
  } catch (error) {
    throw new UserError(
      `"${program}" could not be started: ${fieldOf(error, "code") === "ENOENT" ? "there is no such program" : fieldOf(error, "code")}`,
    );
  } finally {
    for (const [signal, listeners] of usual) {
      for (const listener of listeners) process.on(signal, listener);
      process.off(signal, passOn);
    }
  }
}
