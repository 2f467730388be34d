// Which of the project's tests lead to a change, and can be run on both sides.
import path from "node:path";
import { both, type Both } from "../../core/both";
import { importsIn, withSpecifiers } from "../../core/code/imports";
import { parseCode } from "../../core/code/syntax";
import { groupBy } from "../../core/group-by";
import { relativeName } from "../../core/paths";
import { withUnixLineEnds } from "../../core/saved-text";
import { TEST_GLOBALS, TEST_LIBRARY } from "../../core/test-variant";
import { isSourceFile, readSource } from "../../run/loader/files";
import type { Tree } from "../../run/versions/tree";
import { fileFor } from "../../search/knowledge/links";
import { declaresTests, isAmongTests, textsOf } from "../../search/knowledge/project-texts";
import { sharedTestsOf } from "../../search/tests/shared-tests";
import { testFileOf, type TestFile } from "../../search/tests/test-file";
import { isFile } from "../../store/files";
import { filesBehind } from "../pin/surroundings";
import { changedFunctionsIn } from "./compare-modules";
import type { Caveat, TestObstacle } from "./findings";
import type { ModuleComparison } from "./open-modules";

export const TESTS_ID = "the project's tests";
/** Only its own runner can run a file that replaces modules. */
const NEEDS_ITS_RUNNER = /\b(?:jest|vi|mock)\.(?:mock|doMock|module)\(/;
const USES_A_GLOBAL = new RegExp(String.raw`(?<![\w.$])(?:${TEST_GLOBALS.join("|")})[.(]`);
const MAX_FILES = 120;

/** A test file, and the other files among the tests that it loads. */
interface Candidate {
  readonly file: string;
  readonly helpers: readonly string[];
}

/** The likeliest first, and then their helpers. The caveats name those that are left out. */
export function testFilesFor(
  comparison: ModuleComparison,
  changed: readonly string[],
): { files: TestFile[]; caveats: Caveat[] } {
  const { tree } = comparison.scopes.after.version;
  const nameOf = (file: string): string => relativeName(tree.root, file);
  const textsOn = (file: string): Both<string | undefined> =>
    both((side) => {
      const own = path.join(comparison.changes.roots[side], nameOf(file));
      return isFile(own) ? withUnixLineEnds(readSource(own)) : undefined;
    });
  const isUnchanged = (file: string): boolean => new Set(Object.values(textsOn(file))).size === 1;
  const toRun = new Map<string, string>();
  const byObstacle = groupBy(
    leadingTo(changed, comparison),
    ({ file, helpers }): TestObstacle | undefined => {
      if (NEEDS_ITS_RUNNER.test(readSource(file))) return "mocks";
      if (toRun.size >= MAX_FILES) return "too many";
      const texts = textsOn(file);
      // A test that has changed may name what only one side has.
      const text = helpers.every(isUnchanged) ? textForBoth(file, texts) : undefined;
      if (text === undefined) return "changed";
      toRun.set(file, text);
      return texts.before === texts.after ? undefined : "partly changed";
    },
  );
  const helpers = [...byObstacle.values()]
    .flat()
    .flatMap((test) => (toRun.has(test.file) ? test.helpers : []));
  for (const file of new Set(helpers))
    if (!toRun.has(file) && (needsTestWords(readSource(file)) || ownPackageIn(tree, file).size > 0))
      toRun.set(file, readSource(file));
  return {
    files: [...toRun].flatMap(([file, text]) => {
      const code = textsOf(tree).sharedTextOf(file) && parseCode(file, leadingToSource(tree, file, text));
      return code ? testFileOf(nameOf(file), code) : [];
    }),
    caveats: [...byObstacle].flatMap(([obstacle, left]): Caveat[] =>
      obstacle
        ? [{ id: TESTS_ID, kind: "tests left out", obstacle, files: left.map(({ file }) => nameOf(file)) }]
        : [],
    ),
  };
}

/** A test may import its own package by name, which only its runner's settings lead to the source. */
function ownPackageIn(tree: Tree, file: string): Map<string, string> {
  const found = textsOf(tree).sources.importedBy(file);
  const pairs = importsIn(readSource(file)).flatMap((specifier) => {
    const source = specifier.startsWith(".") ? undefined : fileFor(tree, specifier, file);
    return source === undefined || found.includes(source) ? [] : [[specifier, source] as const];
  });
  return new Map(pairs);
}

function leadingToSource(tree: Tree, file: string, text: string): string {
  const paths = Array.from(
    ownPackageIn(tree, file),
    ([specifier, source]) => [specifier, `./${relativeName(path.dirname(file), source)}`] as const,
  );
  return withSpecifiers(text, new Map(paths));
}

function needsTestWords(text: string): boolean {
  return USES_A_GLOBAL.test(text) || importsIn(text).some((name) => TEST_LIBRARY.test(name));
}

function leadingTo(changed: readonly string[], { scopes, changes }: ModuleComparison): Candidate[] {
  const { tree } = scopes.after.version;
  const words = [...changedFunctionsIn(changes), ...changed.map((name) => path.parse(name).name)];
  const likelihoodOf = ({ file, text }: { file: string; text: string }): number =>
    words.filter((word) => text.includes(word)).length +
    3 * words.filter((word) => path.basename(file).includes(word)).length;
  return textsOf(tree)
    .texts.filter(({ file, text }) => isSourceFile(file) && isAmongTests(tree, file) && declaresTests(text))
    .sort((a, b) => likelihoodOf(b) - likelihoodOf(a))
    .flatMap(({ file }) => {
      const starts = [file, ...ownPackageIn(tree, file).values()];
      const behind = [...new Set(starts.flatMap((each) => filesBehind(tree, each)))];
      const helpers = behind.filter((each) => each !== file && isAmongTests(tree, each));
      return behind.some((each) => changed.includes(relativeName(tree.root, each))) ? { file, helpers } : [];
    });
}

function textForBoth(file: string, texts: Both<string | undefined>): string | undefined {
  if (texts.before === texts.after) return texts.after;
  const { before, after } = both((side) =>
    texts[side] === undefined ? undefined : parseCode(file, texts[side]),
  );
  const shared = before && after && sharedTestsOf({ before, after });
  const code = shared === undefined ? undefined : parseCode(file, shared);
  return code && testFileOf(file, code).tests.size > 0 ? shared : undefined;
}
