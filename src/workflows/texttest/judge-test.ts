import fs from "node:fs";
import path from "node:path";
import { textFromBytes } from "../../core/lossless-text";
import { crash, type Crash, type Output } from "../../core/outcome";
import type { Sieve } from "../../core/texttest/sieve";
import { crashedCase, judgedCase, type CaseResult, type Mismatch } from "../../core/verdict";
import { TIMED_OUT, withinTime } from "../../run/time-limit";
import { discard } from "../../store/files";
import { judge, judgeAbsence } from "../../store/judge";
import { isBinary } from "../../store/proposal";
import { atHome } from "../../suites/texttest/invocation";
import { resultMaster } from "../../suites/texttest/layout";
import type { OpenTest } from "./open-suite";
import { runTest, type Limits, type TestRun } from "./run-test";

export const SLOW_FILTER = crash("its filters did not finish within the time limit: simplify their patterns");

export async function checkTest(
  test: OpenTest,
  root: string,
  limits: Limits,
  forPage = false,
): Promise<CaseResult> {
  const run = await runTest(test, atHome(root), limits);
  const verdict: Mismatch[] | Crash | typeof TIMED_OUT =
    run.kind === "crashed"
      ? run
      : await withinTime(limits.timeoutMs, () => Promise.resolve(mismatchesIn(test, run, forPage)));
  discardReceived(test, Array.isArray(verdict) ? verdict : []);
  if (Array.isArray(verdict)) return judgedCase(test.id, verdict);
  return crashedCase(test.id, verdict === TIMED_OUT ? SLOW_FILTER : verdict);
}

export function outputOf(stem: string, bytes: Buffer, sieve: Sieve): Output {
  const isStream = /^(?:stdout|stderr|output|errors)$/.test(stem);
  return sieve.lists("binary_file", stem) || (!isStream && isBinary(bytes))
    ? { kind: "bytes", bytes }
    : { kind: "text", text: textFromBytes(bytes) };
}

function mismatchesIn(
  { folder, app, expected }: OpenTest,
  { results, sieve }: TestRun,
  forPage: boolean,
): Mismatch[] {
  return [...new Set([...results.keys(), ...expected])].flatMap((stem) => {
    const [master, bytes] = [resultMaster(folder, stem, app), results.get(stem)];
    const sift = (before: string, after: string): [string, string] => sieve.sift(stem, before, after);
    const mismatch = bytes
      ? judge(master, outputOf(stem, bytes, sieve), { forPage, sift })
      : judgeAbsence(master);
    return mismatch ? [{ ...mismatch, result: stem }] : [];
  });
}

/** What an earlier run left must not be approved. */
function discardReceived({ folder, app }: OpenTest, kept: readonly Mismatch[]): void {
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    if (file.endsWith(`.received.${app}`) && kept.every(({ master }) => master.received !== file))
      discard(file);
  }
}
