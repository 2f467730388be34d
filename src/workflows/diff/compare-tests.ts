// Reaches a change as the project's own tests do, and compares what they see.
import path from "node:path";
import { both, bothAtOnce, SIDE_NAMES, type Both } from "../../core/both";
import { importsIn } from "../../core/code/imports";
import { parseCode } from "../../core/code/syntax";
import { groupBy } from "../../core/group-by";
import { soleOutputOf, type Crash } from "../../core/outputs";
import { relativeName } from "../../core/paths";
import { withUnixLineEnds } from "../../core/saved-text";
import { inputOfVariant, TEST_LIBRARY, THREW, variantIn } from "../../core/test-variant";
import { isSourceFile, readSource } from "../../run/loader/files";
import type { Runner } from "../../run/runner";
import { withSubstitutes } from "../../run/versions/version";
import { declaresTests, isAmongTests, textsOf } from "../../search/knowledge/project-texts";
import type { Side } from "../../search/side";
import { REHEARSAL, testFileOf, type TestFile } from "../../search/tests/test-file";
import { variantsOf } from "../../search/tests/variants";
import { isFile } from "../../store/files";
import { openUnwritten } from "../../suites/open";
import { filesBehind } from "../pin/surroundings";
import { changedFunctionsIn } from "./compare-modules";
import { compareSuite } from "./compare-suite";
import { withShareOfTime } from "./comparison";
import type { Caveat, Findings, TestObstacle } from "./findings";
import { hasLoaded, type ModuleComparison } from "./open-modules";

const ID = "the project's tests";
/** Only its own runner can run a file that replaces modules. */
const NEEDS_ITS_RUNNER = /\b(?:jest|vi|mock)\.(?:mock|doMock|module)\(/;
const MAX_FILES = 120;
const [MAX_RUNS, MAX_SECONDS] = [6000, 15];

/** `changed` are the names of the modules that the tests must lead to. */
export async function compareTests(
  comparison: ModuleComparison,
  changed: readonly string[],
): Promise<Partial<Findings>> {
  const { scopes, runners, changes, options } = comparison;
  if (options.runs === 0) return {};
  const { files, caveats } = testFilesFor(comparison, changed);
  if (!files.some(({ tests }) => tests.size > 0)) return { caveats };
  const sides = await bothAtOnce(async (side) => {
    const [{ version }, root] = [scopes[side], changes.roots[side]];
    const [runner, ...helpers] = runners[side] as [Runner, ...Runner[]];
    const suite = await openUnwritten(
      scopes[side],
      { path: path.join(root, "rehearsal.cases.cjs"), text: casesFileFor(changed), id: ID },
      runner,
    );
    const rewritten = files.map(({ name, rewritten }) => [path.join(root, name), rewritten] as const);
    return suite.kind === "suite" ? { suite, version: withSubstitutes(version, rewritten), helpers } : suite;
  });
  if (!hasLoaded(sides)) {
    const { reason } = Object.values(sides).find((side) => "reason" in side) as Crash;
    return { caveats: [...caveats, { id: ID, kind: "not rehearsed", reason }] };
  }

  const failures = await failuresToLoad(sides, files);
  const loading = files.filter(({ name }) => !failures.has(name));
  for (const [reason, same] of groupBy([...failures], ([, reason]) => reason))
    caveats.push({ id: ID, kind: "tests not loaded", reason, files: same.map(([name]) => name) });
  if (!loading.some(({ tests }) => tests.size > 0)) return { caveats };

  const runs = Math.min(MAX_RUNS, options.scripts ?? options.runs);
  const own = {
    ...options,
    runs,
    scripts: runs,
    maxSeconds: options.maxSeconds && MAX_SECONDS,
    kind: variantsOf(loading),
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
      { id: ID, kind: "rehearsed" },
      ...caveats,
      ...rest.caveats.filter(({ kind }) => kind !== "counts"),
    ],
    overlooked: [
      ...rest.overlooked,
      ...unstable.map(({ input }) => ({ id: ID, rule: "varying" as const, what: [input] })),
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
  const output = soleOutputOf(outcome);
  const lines = output?.kind === "text" ? output.text.split("\n") : [];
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

/** The likeliest first, and then their helpers. The caveats name those that are left out. */
function testFilesFor(
  { scopes, changes }: ModuleComparison,
  changed: readonly string[],
): { files: TestFile[]; caveats: Caveat[] } {
  const { tree } = scopes.after.version;
  const isShared = (file: string): boolean => {
    const paths = both((side) => path.join(changes.roots[side], relativeName(tree.root, file)));
    const textOn = (side: "before" | "after"): string => withUnixLineEnds(readSource(paths[side]));
    return SIDE_NAMES.every((side) => isFile(paths[side])) && textOn("before") === textOn("after");
  };
  const words = [...changedFunctionsIn(changes), ...changed.map((name) => path.parse(name).name)];
  const likelihoodOf = ({ file, text }: { file: string; text: string }): number =>
    words.filter((word) => text.includes(word)).length +
    3 * words.filter((word) => path.basename(file).includes(word)).length;
  const leading = textsOf(tree)
    .texts.filter(({ file, text }) => isSourceFile(file) && isAmongTests(tree, file) && declaresTests(text))
    .sort((a, b) => likelihoodOf(b) - likelihoodOf(a))
    .map(({ file, text }) => ({ file, text, behind: filesBehind(tree, file) }))
    .filter(({ behind }) => behind.some((file) => changed.includes(relativeName(tree.root, file))))
    .map((test) => ({ ...test, own: test.behind.filter((file) => isAmongTests(tree, file)) }));
  let taken = 0;
  const byObstacle = groupBy(leading, ({ text, own }): TestObstacle | undefined => {
    if (NEEDS_ITS_RUNNER.test(text)) return "mocks";
    // A test that has changed may name what only one side has.
    if (!own.every(isShared)) return "changed";
    return ++taken > MAX_FILES ? "too many" : undefined;
  });
  const tests = byObstacle.get(undefined) ?? [];
  const helpers = tests
    .flatMap(({ own }) => own)
    .filter((file) => importsIn(readSource(file)).some((name) => TEST_LIBRARY.test(name)));
  return {
    files: [...new Set([...tests.map(({ file }) => file), ...helpers])].flatMap((file) => {
      const code = textsOf(tree).sharedTextOf(file) && parseCode(file, readSource(file));
      return code ? testFileOf(relativeName(tree.root, file), code) : [];
    }),
    caveats: [...byObstacle].flatMap(([obstacle, left]): Caveat[] =>
      obstacle
        ? [
            {
              id: ID,
              kind: "tests left out",
              obstacle,
              files: left.map(({ file }) => relativeName(tree.root, file)),
            },
          ]
        : [],
    ),
  };
}
