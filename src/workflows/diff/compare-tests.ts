// Reaches a change as the project's own tests do, and compares what they see.
import path from "node:path";
import { bothAtOnce, type Both } from "../../core/both";
import { groupBy } from "../../core/group-by";
import { soleTextOf, type Crash } from "../../core/outputs";
import { inputOfVariant, THREW, variantIn } from "../../core/test-variant";
import type { Runner } from "../../run/runner";
import { withSubstitutes } from "../../run/versions/version";
import type { Side } from "../../search/side";
import { REHEARSAL, type TestFile } from "../../search/tests/test-file";
import { variantsOf } from "../../search/tests/variants";
import { openUnwritten } from "../../suites/open";
import { testFilesFor, TESTS_ID } from "./choose-tests";
import { changedFunctionsIn } from "./compare-modules";
import { compareSuite } from "./compare-suite";
import { withShareOfTime } from "./comparison";
import type { Findings } from "./findings";
import { hasLoaded, type ModuleComparison } from "./open-modules";

const [MAX_RUNS, MAX_SECONDS] = [6000, 15];
const MAX_SECONDS_FOR_SEEDS = 60;

/** `changed` are the names of the modules that the tests must lead to. */
export async function compareTests(
  comparison: ModuleComparison,
  changed: readonly string[],
): Promise<Partial<Findings>> {
  const { scopes, runners, changes, options } = comparison;
  if (options.runs === 0 || changed.length === 0 || options.allowance?.isSpent) return {};
  const { files, caveats } = testFilesFor(comparison, changed);
  if (!files.some(({ tests }) => tests.size > 0)) return { caveats };
  const sides = await bothAtOnce(async (side) => {
    const [{ version }, root] = [scopes[side], changes.roots[side]];
    const [runner, ...helpers] = runners[side] as [Runner, ...Runner[]];
    const suite = await openUnwritten(
      scopes[side],
      { path: path.join(root, "rehearsal.cases.cjs"), text: casesFileFor(changed), id: TESTS_ID },
      runner,
    );
    const rewritten = files.map(({ name, rewritten }) => [path.join(root, name), rewritten] as const);
    return suite.kind === "suite" ? { suite, version: withSubstitutes(version, rewritten), helpers } : suite;
  });
  if (!hasLoaded(sides)) {
    const { reason } = Object.values(sides).find((side) => "reason" in side) as Crash;
    return { caveats: [...caveats, { id: TESTS_ID, kind: "not rehearsed", reason }] };
  }

  const failures = await failuresToLoad(sides, files);
  const loading = files.filter(({ name }) => !failures.has(name));
  for (const [reason, same] of groupBy([...failures], ([, reason]) => reason))
    caveats.push({ id: TESTS_ID, kind: "tests not loaded", reason, files: same.map(([name]) => name) });
  if (!loading.some(({ tests }) => tests.size > 0)) return { caveats };

  const runs = Math.min(MAX_RUNS, options.scripts ?? options.runs);
  const { maxSeconds: secondsForSeeds = Infinity } = withShareOfTime(
    { ...options, maxSeconds: options.maxSeconds && MAX_SECONDS_FOR_SEEDS },
    2,
  );
  const own = {
    ...options,
    runs,
    scripts: runs,
    maxSeconds: options.maxSeconds && MAX_SECONDS,
    focus: changedFunctionsIn(changes),
    kind: variantsOf(loading, runs, secondsForSeeds),
  };
  const { differences, unstable, ...rest } = await compareSuite(
    sides.after.suite,
    sides,
    withShareOfTime(own, 2),
    changes,
  );
  return {
    ...rest,
    differences: differences.map((each) => ({
      ...each,
      home: "test",
      id: variantIn(JSON.parse(each.input) as string[]).file,
    })),
    ...(differences.length === 0 && { inputsDiffering: 0, distinctDiffering: 0 }),
    caveats: [
      { id: TESTS_ID, kind: "rehearsed" },
      ...caveats,
      ...rest.caveats.filter(({ kind }) => kind !== "counts"),
    ],
    overlooked: [
      ...rest.overlooked,
      ...unstable.map(({ input }) => ({ id: TESTS_ID, rule: "varying" as const, what: [input] })),
    ],
  };
}

/** Why each test file loads on neither side. Such a file shows nothing of a change, whichever errors it gives. */
async function failuresToLoad(sides: Both<Side>, files: readonly TestFile[]): Promise<Map<string, string>> {
  const failures = new Map<string, string>();
  for (const { name } of files.filter(({ tests }) => tests.size > 0)) {
    const reason = (await failureToLoad(sides.before, name)) && (await failureToLoad(sides.after, name));
    if (reason) failures.set(name, reason);
  }
  return failures;
}

async function failureToLoad({ suite, version }: Side, file: string): Promise<string | undefined> {
  // No test is on line 0, so the file is only loaded.
  const outcome = await suite.run(version, inputOfVariant({ file, line: 0, twists: new Map() }));
  if (outcome.kind === "crashed") return outcome.reason;
  const lines = soleTextOf(outcome)?.split("\n") ?? [];
  return lines.find((line) => line.startsWith(THREW))?.slice(THREW.length + 1);
}

/** It loads the changed modules itself, so that what runs as they load is not taken for a test's doing. */
function casesFileFor(changed: readonly string[]): string {
  return `for (const name of ${JSON.stringify(changed)}) try { require("./" + name); } catch {}
    module.exports = {
      effects: "contained", clock: "virtual", locale: "en-US", env: { NODE_ENV: "test" }, examples: { none: [] },
      run: (steps) => ${REHEARSAL}.play(steps, (file) => import("./" + file)),
    };`;
}
