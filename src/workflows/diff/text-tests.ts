import path from "node:path";
import { asText } from "../../core/diff/outcomes";
import { UserError } from "../../core/errors";
import type { Crash, Outcome } from "../../core/outcome";
import { withUnixLineEnds } from "../../core/saved-text";
import { shareOut } from "../../core/share-out";
import type { Pool } from "../../run/pool";
import { TIMED_OUT, withinTime } from "../../run/time-limit";
import { asIfInPlace, relocated, type Tree } from "../../run/trees/tree";
import { isInside, relativeName } from "../../core/paths";
import type { Filters } from "../../suites/filters";
import type { Project } from "../../suites/project";
import { invocationOf, type Venue } from "../../suites/texttest/invocation";
import type { TextTestConfig } from "../../suites/texttest/layout";
import { listTests } from "../../suites/texttest/list-tests";
import type { SearchOptions } from "../search/inputs";
import { outputOf, SLOW_FILTER } from "../texttest/judge-test";
import { openSuite, type OpenTest } from "../texttest/open-suite";
import { runTest, type TestRun } from "../texttest/run-test";
import { confirm } from "./confirm";
import type { Both } from "./duel";
import { merged, type Caveat, type Findings } from "./findings";

interface Ground {
  readonly tree: Tree;
  readonly venue: Venue;
  readonly timeoutMs: number;
}

interface Compared extends Partial<Findings> {
  readonly failedOnBoth?: boolean;
  /** Paths on the old side's command line that only the working tree has. */
  readonly sharedPaths?: readonly string[];
}

/** Runs each of the new side's TextTest tests in both trees. A command has no generated inputs. */
export async function compareTextTests(
  projects: Both<Project>,
  pools: Both<Pool>,
  filters: Filters,
  { onProgress }: SearchOptions,
): Promise<Findings> {
  const { root } = projects.after;
  const grounds = { before: groundFor(root, pools.before), after: groundFor(root, pools.after) };
  const parts: Partial<Findings>[] = [];
  for (const config of projects.after.textTests.filter((each) =>
    filters.mayMatchUnder(path.dirname(each.path)),
  )) {
    const id = relativeName(root, config.path);
    const suite = openSuite(root, config, filters);
    if (suite.kind === "crashed") parts.push({ problems: [{ id, side: "after", crash: suite }] });
    if (suite.kind === "crashed" || suite.tests.length === 0) continue;
    const isNew = projects.before.textTests.every(
      (old) => relativeName(projects.before.root, old.path) !== id,
    );
    if (isNew) parts.push({ caveats: [{ id, kind: "borrowed cases file" }] });
    const compared = await shareOut(pools.after.runners, suite.tests, (test) => {
      onProgress(test.id);
      return compareTest(test, grounds);
    });
    parts.push(merged(compared), { caveats: doubtsAbout(id, compared) });
  }
  const [old, now] = [testIdsOf(projects.before), testIdsOf(projects.after)];
  const changes = {
    added: [...now].filter((id) => !old.has(id)),
    removed: [...old].filter((id) => !now.has(id)),
  };
  return merged([...parts, filters.isEmpty ? changes : {}]);
}

function doubtsAbout(id: string, compared: readonly Compared[]): Caveat[] {
  const shared = new Set(compared.flatMap(({ sharedPaths = [] }) => sharedPaths));
  const haveMostFailed = compared.filter(({ failedOnBoth }) => failedOnBoth).length > compared.length / 2;
  return [
    ...Array.from(shared, (file): Caveat => ({ id, kind: "shared path", file })),
    ...(haveMostFailed ? [{ id, kind: "most failed" } as const] : []),
  ];
}

function groundFor(root: string, { runners: [{ tree, timeoutMs }] }: Pool): Ground {
  const counterpartOf = (file: string): string =>
    isInside(file, root) ? path.join(tree.root, path.relative(root, file)) : relocated(tree, file);
  return { tree, timeoutMs, venue: { root, counterpartOf, tree } };
}

function testIdsOf({ root, textTests }: Project): Set<string> {
  const idsOf = (config: TextTestConfig): string[] => {
    try {
      return listTests(root, config).map(({ id }) => id);
    } catch (error) {
      if (error instanceof UserError) return [];
      throw error;
    }
  };
  return new Set(textTests.flatMap(idsOf));
}

async function compareTest(test: OpenTest, grounds: Both<Ground>): Promise<Compared> {
  const { id, invocation } = test;
  let sharedPaths: string[];
  try {
    const { tree, venue } = grounds.before;
    sharedPaths = invocationOf(test, venue, "").command.filter((word) => relocated(tree, word) !== word);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return {
      problems: [
        {
          id,
          side: "before",
          crash: { kind: "crashed", reason: `${error.message}. If it must be built, use --build.` },
        },
      ],
    };
  }
  const runOn = (side: keyof Both<Ground>): Promise<TestRun | Crash> =>
    runTest(test, grounds[side].venue, grounds[side]);
  const first = { after: await runOn("after"), before: await runOn("before") };
  if (first.before.kind === "crashed" && first.after.kind === "crashed")
    return { problems: [{ id, crash: first.after }] };

  const render = async (run: TestRun | Crash, side: keyof Both<Ground>): Promise<Outcome> => {
    if (run.kind === "crashed") return run;
    const yardstick = first.after.kind === "ran" ? first.after : run;
    const text = await withinTime(grounds[side].timeoutMs, () =>
      Promise.resolve(transcriptOf(run, yardstick, grounds[side].tree)),
    );
    return text === TIMED_OUT ? SLOW_FILTER : { kind: "text", text };
  };
  const [before, after] = [await render(first.before, "before"), await render(first.after, "after")];
  if (before === SLOW_FILTER || after === SLOW_FILTER) return { problems: [{ id, crash: SLOW_FILTER }] };
  if (asText(before) === asText(after))
    return {
      inputsTried: 1,
      sharedPaths,
      failedOnBoth: first.after.kind === "ran" && first.after.results.has("exitcode"),
    };
  const input = JSON.stringify({ options: invocation.options });
  const confirmed = await confirm({
    id,
    input,
    exactLineEndings: false,
    run: async (side) => render(await runOn(side), side),
  });
  return { ...confirmed, inputsTried: 1, inputsDiffering: 1, changed: [id] };
}

/** All of a run's results as one text, sifted as the yardstick's are, and with its numbers where they are near. */
function transcriptOf({ results }: TestRun, yardstick: TestRun, tree: Tree): string {
  const { sieve } = yardstick;
  const textOf = (stem: string, bytes: Buffer = Buffer.alloc(0)): string =>
    withUnixLineEnds(asText(asIfInPlace(tree, outputOf(stem, bytes, sieve))));
  return [...results]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([stem, bytes]) => {
      const [, text] = sieve.sift(stem, textOf(stem, yardstick.results.get(stem)), textOf(stem, bytes));
      return `== ${stem} ==\n${text}${text === "" || text.endsWith("\n") ? "" : "\n(no final newline)\n"}`;
    })
    .join("");
}
