import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { UserError } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import { observationOf } from "../../core/observation";
import { crash, type Crash, type Outcome } from "../../core/outputs";
import type { Runner } from "../../run/runner";
import { KnownSecrets } from "../../run/secrets/known-secrets";
import { relocated, type Tree } from "../../run/versions/tree";
import type { Candidate, SuiteFile } from "../found-files";
import type { Scope } from "../scope";
import { isSelected } from "../selection";
import type { Counterpart, Suite } from "../suite";
import { dependenciesOf } from "./dependencies";
import { invocationOf } from "./invocation";
import { listTests } from "./list-tests";
import { openTest, type OpenTest } from "./open-test";
import { runTest } from "./run-test";

/** All suites together run one program for each core. */
const onFreeCore = pLimit(availableParallelism());

export function textTestSuite(scope: Scope, file: SuiteFile, runner: Runner): Suite {
  const { tests: allCases, missing } = listTests(scope.project.root, file.path);
  const wanted = allCases.filter((test) => isSelected(test, scope.selection));
  const cases = wanted.map((test) => openTest(test, scope.version.tree));
  const tests = new Map(cases.map((test) => [test.inputs[0], test]));
  const testFor = (input: JsonInput): OpenTest => tests.get(input) as OpenTest;
  const invocations = cases.map(({ invocation }) => invocation);
  const cleaner = new KnownSecrets(scope.version.tree).cleanerFor();
  const firstRuns = new Map<JsonInput, Outcome>();

  const suiteOn = (runner: Runner): Suite => ({
    kind: "suite",
    file,
    runner,
    cases,
    allCases,
    leftovers: cases.flatMap(({ leftovers }) => leftovers),
    missingCases: missing.map(({ place, value }) => ({ place, name: value })),
    concurrency: availableParallelism(),
    using: suiteOn,
    show: (input) => JSON.stringify({ options: testFor(input).invocation.options }),

    async run({ tree }, input) {
      const test = testFor(input);
      return cleaner.cleanOutcome(await test.inTurn(() => onFreeCore(() => runTest(test, tree, runner))));
    },

    /** A program always has its full time limit, and a test's first run is what its numbers must be near to. */
    observe(version, inputs: readonly JsonInput[]) {
      const observations = inputs.map(async (input) => {
        const outcome = await this.run(version, input);
        if (!firstRuns.has(input)) firstRuns.set(input, outcome);
        return observationOf(outcome, firstRuns.get(input));
      });
      return Promise.all(observations);
    },

    counterpartIn({ tree }, old) {
      return Promise.resolve(counterpartOf(this, cases, tree, old ? listedIn(tree, old) : []));
    },

    dependencies: () => dependenciesOf(file, invocations),
  });
  return suiteOn(runner);
}

/** Today's tests run in the old tree, with that tree's own config. */
function counterpartOf(
  suite: Suite,
  tests: readonly OpenTest[],
  tree: Tree,
  cases: Candidate[],
): Counterpart | Crash {
  try {
    const words = tests.flatMap((test) => invocationOf(test, tree, "").command);
    const sharedFiles = [...new Set(words)].filter((word) => relocated(tree, word) !== word);
    return { kind: "counterpart", suite, cases, sharedFiles };
  } catch (error) {
    if (error instanceof UserError) return crash(`${error.message}. If it must be built, use --build.`);
    throw error;
  }
}

/** A suite's tests, or none if it cannot be read. */
export function listedIn({ root }: Tree, file: SuiteFile): Candidate[] {
  try {
    return listTests(root, file.path).tests;
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}
