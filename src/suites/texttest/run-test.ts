import fs from "node:fs";
import path from "node:path";
import { messageOf, UserError } from "../../core/errors";
import { OUTPUT_TOO_LARGE } from "../../core/limits";
import { textFromBytes } from "../../core/lossless-text";
import { crash, timeOut, type Crash, type Leniency, type Outcome, type Output } from "../../core/outputs";
import { execute } from "../../run/process/execute";
import { temporaryFolder } from "../../run/process/temporary-folder";
import type { Runner } from "../../run/runner";
import { TIMED_OUT, withinTimeSync } from "../../run/sandbox/time-limit";
import { asIfInPlace, type Tree } from "../../run/versions/tree";
import { isBinary } from "../../store/files";
import { collatorFor } from "./collate";
import { invocationOf, type Invocation, type TestData } from "./invocation";
import type { TextTest } from "./list-tests";
import { OutputFilters } from "./syntax/filters";

type Limits = Pick<Runner, "timeoutMs" | "signal">;

/** TextTest knows a sandbox in an expected file by such a date in its path. */
const DATED_FOLDER = "01Jan000000";

export async function runTest(test: TextTest, tree: Tree, limits: Limits): Promise<Outcome> {
  limits.signal?.throwIfAborted();
  const scratch = temporaryFolder();
  try {
    const testPath = path.relative(test.lineage[0], test.folder);
    const sandbox = path.join(scratch.path, DATED_FOLDER, testPath);
    fs.mkdirSync(sandbox, { recursive: true });
    const invocation = invocationOf(test, tree, sandbox);
    const results = await resultsOf(invocation, sandbox, limits);
    if (!(results instanceof Map)) return results;
    const filters = new OutputFilters(invocation.config, { sandbox, testPath });
    const kept = [...results].filter(([stem]) => !filters.lists("discard_file", stem));
    return asIfInPlace(tree, {
      kind: "ran",
      outputs: new Map(kept.map(([stem, bytes]) => [stem, outputOf(stem, bytes, filters)])),
      status: results.has("exitcode") ? "exited with an error" : "succeeded",
      leniency: leniencyOf(filters, limits),
    });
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

function outputOf(stem: string, bytes: Buffer, filters: OutputFilters): Output {
  const isStream = /^(?:stdout|stderr|output|errors)$/.test(stem);
  return filters.lists("binary_file", stem) || (!isStream && isBinary(bytes))
    ? { kind: "bytes", bytes }
    : { kind: "text", text: textFromBytes(bytes) };
}

function leniencyOf(filters: OutputFilters, { timeoutMs }: Limits): Leniency {
  return {
    filter(...texts) {
      const filtered = withinTimeSync(timeoutMs, () => filters.apply(...texts));
      if (filtered !== TIMED_OUT) return filtered;
      throw new UserError("its filters did not finish within the time limit: simplify their patterns");
    },
  };
}
