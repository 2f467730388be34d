// Reaches a change as the project's own tests do, and compares what they see.
import path from "node:path";
import { both, bothAtOnce, SIDE_NAMES } from "../../core/both";
import { importsIn } from "../../core/code/imports";
import { parseCode } from "../../core/code/syntax";
import { relativeName } from "../../core/paths";
import { withUnixLineEnds } from "../../core/saved-text";
import { TEST_LIBRARY, variantIn } from "../../core/test-variant";
import { isSourceFile, readSource } from "../../run/loader/files";
import type { Runner } from "../../run/runner";
import { overlaid } from "../../run/versions/version";
import { declaresTests, isAmongTests, textsOf } from "../../search/knowledge/project-texts";
import { REHEARSAL, testFileOf, type TestFile } from "../../search/tests/test-file";
import { variantsOf } from "../../search/tests/variants";
import { isFile } from "../../store/files";
import { openUnwritten } from "../../suites/open";
import { filesBehind } from "../pin/surroundings";
import { changedFunctionsIn } from "./compare-modules";
import { compareSuite } from "./compare-suite";
import { withShareOfTime } from "./comparison";
import type { Findings } from "./findings";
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
  const files = testFilesFor(comparison, changed);
  if (!files.some(({ tests }) => tests.size > 0) || options.runs === 0) return {};
  const sides = await bothAtOnce(async (side) => {
    const [{ version }, root] = [scopes[side], changes.roots[side]];
    const [runner, ...helpers] = runners[side] as [Runner, ...Runner[]];
    const suite = await openUnwritten(
      scopes[side],
      { path: path.join(root, "rehearsal.cases.cjs"), text: casesFileFor(changed), id: ID },
      runner,
    );
    const rewritten = files.map(({ name, rewritten }) => [path.join(root, name), rewritten] as const);
    return suite.kind === "suite" ? { suite, version: overlaid(version, rewritten), helpers } : suite;
  });
  if (!hasLoaded(sides)) return {};

  const runs = Math.min(MAX_RUNS, options.scripts ?? options.runs);
  const own = {
    ...options,
    runs,
    scripts: runs,
    maxSeconds: options.maxSeconds && MAX_SECONDS,
    kind: variantsOf(files),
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
    caveats: [{ id: ID, kind: "rehearsed" }, ...rest.caveats.filter(({ kind }) => kind !== "counts")],
    overlooked: [
      ...rest.overlooked,
      ...unstable.map(({ input }) => ({ id: ID, rule: "varying" as const, what: [input] })),
    ],
  };
}

/** It loads the changed modules itself, so that what runs as they load is not taken for a test's doing. */
function casesFileFor(changed: readonly string[]): string {
  return `for (const name of ${JSON.stringify(changed)}) try { require("./" + name); } catch {}
    module.exports = {
      effects: "contained", clock: "virtual", locale: "en-US", env: { NODE_ENV: "test" }, examples: { none: [] },
      run: (steps) => ${REHEARSAL}.play(steps, (file) => import("./" + file)),
    };`;
}

/** The likeliest first, and then their helpers. A test that has changed may name what only one side has. */
function testFilesFor({ scopes, changes }: ModuleComparison, changed: readonly string[]): TestFile[] {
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
  const tests = textsOf(tree)
    .texts.filter(
      ({ file, text }) =>
        isSourceFile(file) && isAmongTests(tree, file) && declaresTests(text) && !NEEDS_ITS_RUNNER.test(text),
    )
    .sort((a, b) => likelihoodOf(b) - likelihoodOf(a))
    .map(({ file }) => filesBehind(tree, file))
    .filter((behind) => behind.some((file) => changed.includes(relativeName(tree.root, file))))
    .map((behind) => behind.filter((file) => isAmongTests(tree, file)))
    .filter((own) => own.every(isShared))
    .slice(0, MAX_FILES);
  const helpers = tests
    .flat()
    .filter((file) => importsIn(readSource(file)).some((name) => TEST_LIBRARY.test(name)));
  return [...new Set([...tests.flatMap((own) => own.slice(0, 1)), ...helpers])].flatMap((file) => {
    const code = textsOf(tree).sharedTextOf(file) && parseCode(file, readSource(file));
    return code ? testFileOf(relativeName(tree.root, file), code) : [];
  });
}
