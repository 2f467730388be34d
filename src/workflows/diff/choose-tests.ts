// Which of the project's tests lead to a change, and can be run on both sides.
import path from "node:path";
import { both, type Both } from "../../core/both";
import { importsIn } from "../../core/code/imports";
import { parseCode } from "../../core/code/syntax";
import { groupBy } from "../../core/group-by";
import { relativeName } from "../../core/paths";
import { withUnixLineEnds } from "../../core/saved-text";
import { TEST_LIBRARY } from "../../core/test-variant";
import { isSourceFile, readSource } from "../../run/loader/files";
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
  for (const file of helpers)
    if (!toRun.has(file) && importsIn(readSource(file)).some((name) => TEST_LIBRARY.test(name)))
      toRun.set(file, readSource(file));
  return {
    files: [...toRun].flatMap(([file, text]) => {
      const code = textsOf(tree).sharedTextOf(file) && parseCode(file, text);
      return code ? testFileOf(nameOf(file), code) : [];
    }),
    caveats: [...byObstacle].flatMap(([obstacle, left]): Caveat[] =>
      obstacle
        ? [{ id: TESTS_ID, kind: "tests left out", obstacle, files: left.map(({ file }) => nameOf(file)) }]
        : [],
    ),
  };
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
      const behind = filesBehind(tree, file);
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
