import fs from "node:fs";
import { constants } from "node:os";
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
import { isBinary, isFile } from "../../store/files";
import { cataloguerFor } from "./catalogue";
import { collatorFor, isDefinition, readResult } from "./collate";
import { invocationOf, type Invocation } from "./invocation";
import type { TextTest } from "./list-tests";
import { OutputFilters } from "./syntax/filters";
import { provide } from "./test-data";
import { namesIn } from "./versions";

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
    const kept = [...results].filter(([stem, bytes]) => !filters.isDiscarded(stem, bytes));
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
  const { command, place, env, stdinFile, streams, killTimeoutMs, config, app } = invocation;
  const [program = "", ...parameters] = command;
  for (const data of invocation.data) provide(data);
  const timeoutMs = killTimeoutMs ?? limits.timeoutMs;
  const [catalogue, collate] = [
    cataloguerFor(config, sandbox, app),
    collatorFor(invocation, sandbox, timeoutMs),
  ];

  const options = { cwd: sandbox, env, stdinFile, timeoutMs, signal: limits.signal };
  const { stdout, stderr, exitCode, signal, exceeded } = await execute(program, parameters, options).catch(
    (error: unknown) => {
      throw new UserError(`${place}: ${program} could not be started: ${messageOf(error)}`);
    },
  );
  limits.signal?.throwIfAborted();
  if (exceeded === "output") return crash(OUTPUT_TOO_LARGE);
  if (exceeded === "time") return timeOut(timeoutMs, killTimeoutMs ? "kill_timeout" : undefined);

  // Any file `<stem>.<app>` in the sandbox is a result, and may be collated into another.
  const code = exitCode ?? -constants.signals[signal ?? "SIGKILL"];
  const own = {
    [streams.stdout]: stdout,
    [streams.stderr]: stderr,
    exitcode: code === 0 ? undefined : `${code}\n`,
    catalogue: catalogue(),
  };
  fs.mkdirSync(sandbox, { recursive: true });
  for (const [stem, contents] of Object.entries(own)) {
    if (contents === undefined) continue;
    // It may be a link to the suite's own file.
    fs.rmSync(path.join(sandbox, `${stem}.${app}`), { force: true, recursive: true });
    fs.writeFileSync(path.join(sandbox, `${stem}.${app}`), contents);
  }
  const collated = await collate();
  const named = namesIn(sandbox).filter(
    (name) => name.endsWith(`.${app}`) && !name.startsWith(".") && isFile(path.join(sandbox, name)),
  );
  const results = named.map(
    (name) => [name.slice(0, name.indexOf(".")), readResult(path.join(sandbox, name))] as const,
  );
  return new Map([...results.filter(([stem]) => !isDefinition(stem)), ...collated]);
}

function outputOf(stem: string, bytes: Buffer, filters: OutputFilters): Output {
  const isStream = /^(?:stdout|stderr|output|errors)$/.test(stem);
  return filters.isBinary(stem) || (!isStream && isBinary(bytes))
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
