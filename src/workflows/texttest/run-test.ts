import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { OUTPUT_TOO_LARGE } from "../../core/limits";
import { crash, timeOut, type Crash } from "../../core/outcome";
import { Sieve } from "../../core/texttest/sieve";
import { execute } from "../../run/execute";
import { temporaryFolder } from "../../run/temporary-folder";
import { invocationOf, type Invocation, type TestData, type Venue } from "../../suites/texttest/invocation";
import type { TextTest } from "../../suites/texttest/list-tests";
import { collatorFor } from "./collate";

/** What a test's program gave, by stem, and how to compare it. */
export interface TestRun {
  readonly kind: "ran";
  readonly results: ReadonlyMap<string, Buffer>;
  readonly sieve: Sieve;
}

export interface Limits {
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
}

/** TextTest knows a sandbox in an expected file by such a date in its path. */
const DATED_FOLDER = "01Jan000000";

export async function runTest(test: TextTest, venue: Venue, limits: Limits): Promise<TestRun | Crash> {
  limits.signal?.throwIfAborted();
  const scratch = temporaryFolder();
  try {
    const testPath = path.relative(test.lineage[0], test.folder);
    const sandbox = path.join(scratch.path, DATED_FOLDER, testPath);
    fs.mkdirSync(sandbox, { recursive: true });
    const invocation = invocationOf(test, venue, sandbox);
    const results = await resultsOf(invocation, sandbox, limits);
    if (!(results instanceof Map)) return results;
    const sieve = new Sieve(invocation.config, { sandbox, testPath });
    return {
      kind: "ran",
      results: new Map([...results].filter(([stem]) => !sieve.lists("discard_file", stem))),
      sieve,
    };
  } catch (error) {
    if (error instanceof UserError) return crash(error.message);
    throw error;
  } finally {
    scratch.remove();
  }
}

async function resultsOf(
  invocation: Invocation,
  sandbox: string,
  limits: Limits,
): Promise<Map<string, Buffer> | Crash> {
  const { command, place, env, stdinFile, streams, killTimeoutMs } = invocation;
  const [program = "", ...parameters] = command;
  for (const data of invocation.data) provide(data, sandbox);
  const collate = collatorFor(invocation.config, sandbox);
  const timeoutMs = killTimeoutMs ?? limits.timeoutMs;

  const options = { cwd: sandbox, env, stdinFile, timeoutMs, signal: limits.signal };
  const { stdout, stderr, exitCode, signal, exceeded } = await execute(program, parameters, options).catch(
    (error: unknown) => {
      throw new UserError(`${place}: ${program} could not be started: ${messageOf(error)}`);
    },
  );
  limits.signal?.throwIfAborted();
  if (exceeded === "output") return crash(OUTPUT_TOO_LARGE);
  if (exceeded === "time") return timeOut(timeoutMs, killTimeoutMs ? "kill_timeout" : undefined);
  if (exitCode === null) return crash(`its program was ended by ${signal}`);

  const results = new Map([[streams.stdout, stdout], [streams.stderr, stderr], ...collate()]);
  return exitCode === 0 ? results : results.set("exitcode", Buffer.from(`${exitCode}\n`));
}

function provide({ source, isLinked }: TestData, sandbox: string): void {
  const target = path.join(sandbox, path.basename(source));
  fs.rmSync(target, { recursive: true, force: true });
  // Windows lets few users make links.
  if (isLinked && process.platform !== "win32") fs.symlinkSync(source, target);
  else fs.cpSync(source, target, { recursive: true, dereference: true, preserveTimestamps: true });
}
