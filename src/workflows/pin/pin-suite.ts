import { lineAt } from "../../core/code/lines";
import { mutantsOf } from "../../core/code/mutants";
import type { Range } from "../../core/code/syntax";
import type { JsonInput } from "../../core/json-input";
import { relativeName } from "../../core/paths";
import { readScript } from "../../core/script/read-script";
import { isHelper } from "../../core/script/script";
import { isTypeScript } from "../../run/loader/files";
import type { Pool } from "../../run/process/pool";
import type { Version } from "../../run/versions/version";
import { Chance } from "../../search/chance";
import type { Find } from "../../search/find";
import { asExample, type Activity } from "../../search/inputs";
import { observeAll, TimeLimit, type Side } from "../../search/observe";
import { traceFiles } from "../../search/reach";
import { startSearch, type Search } from "../../search/start-search";
import { isCasesOrTestFile } from "../../suites/project";
import type { SearchableSuite } from "../../suites/suite";
import { moduleToMock } from "./mocks";
import { ScriptPicker, type Goal } from "./script-picker";

export interface PinOptions {
  readonly seconds?: number;
  readonly runs?: number;
  readonly seed: number;
  readonly mocks: readonly string[];
  readonly secrets: readonly string[];
  /** When its time began, as `performance.now` counts. The default is now. */
  readonly started?: number;
  readonly onProgress: (activity: Activity) => void;
}

/** Real calls, and the script that only loads the module as they did. */
export interface Recorded {
  readonly loading?: JsonInput;
  readonly scripts: AsyncIterable<JsonInput[]>;
}

export interface Pinned {
  readonly scripts: readonly JsonInput[];
  readonly branches: { readonly reached: number; readonly total: number };
  readonly mutants: number;
  readonly killed: number;
  /** Mutants for which there was no time. */
  readonly untried: number;
  /** Scripts that left some of their replies unused. */
  readonly strayed: number;
  /** Contained effects stopped most calls, in this module. */
  readonly toMock?: string;
  readonly sources: readonly {
    readonly file: string;
    readonly source: string;
    readonly unreached: readonly Range[];
  }[];
  readonly missed: readonly { readonly file: string; readonly line: number }[];
  readonly skipped: readonly { readonly name: string; readonly reason: string }[];
}

/** How many new scripts each surviving mutant meets, in each pass. */
const VARIATIONS = [0, 150, 500, 1500, 3000];

/** When each stage must have ended, as shares of the time. The rest is for confirming and writing. */
const STAGES = { exploring: 0.4, covering: 0.5, judging: 0.76, killing: 0.9 };

/** Searches for the scripts that a suite should keep. */
export async function pinSuite(
  { suite, version }: Side<SearchableSuite>,
  module: string,
  pool: Pool,
  options: PinOptions,
  recorded?: Recorded,
): Promise<Pinned> {
  const { seconds = Infinity, runs = Infinity, seed, onProgress } = options;
  let { started = performance.now() } = options;
  const endOf = (stage: keyof typeof STAGES): number => started + seconds * 1000 * STAGES[stage];
  const { id } = suite.file;
  const code = traceFiles(suite.filesUnderTest(version).filter((file) => !isCasesOrTestFile(file)));
  const search = await startSearch(
    [suite, ...pool.runners.filter((runner) => runner !== suite.runner).map((runner) => suite.using(runner))],
    version,
    code,
    seed,
    recorded?.loading,
  );
  const { explorer, steered } = search;
  if (recorded) {
    for await (const scripts of recorded.scripts) {
      await explorer.consider(scripts);
      onProgress({ doing: "exploring", id, done: explorer.runs });
    }
    // However long that took, the mutants get their usual share.
    started = performance.now() - (endOf("covering") - started);
  } else {
    const deadline = seconds === Infinity ? undefined : endOf("exploring");
    await explorer.explore({
      runs,
      deadline,
      shouldGoOn(done) {
        onProgress({ doing: "exploring", id, done });
        return true;
      },
    });
  }

  const branches = steered.flatMap((each) => each.branches);
  const goals = new Set<Goal>([
    ...search.exports.map(({ path }) => path.join(".")),
    ...branches.map(({ mark }) => mark),
    ...code.flatMap(({ regions }) => regions.map((region) => region.id)),
  ]);
  const isChecked = code.some(({ file }) => isTypeScript(file));
  // What a module asks of its mocks as it loads, such as the SQL that it prepares, shows in no other script.
  const loading = suite.settings.mocks ? [recorded?.loading ?? JSON.stringify(["load()"])] : [];
  const stored = await explorer.observe(
    [...new Set([...suite.examples.flatMap(({ inputs }) => inputs), ...loading])],
    "brief",
  );
  const picker = new ScriptPicker(
    { suite, pool, explorer, traced: search.version, isChecked, goals, mayShrink: !recorded },
    stored,
  );
  onProgress({ doing: "shrinking", id });
  await picker.coverBranches(endOf("covering"));
  const inOrder = code.flatMap(mutantsOf);
  await picker.addSwitches(inOrder);
  const mutants = new Chance(seed).shuffled(inOrder);
  const survivors = await picker.judge(mutants, endOf("judging"), () =>
    onProgress({ doing: "mutating", done: picker.judged, total: mutants.length }),
  );
  const tried = picker.kept.length;
  for (const variations of recorded ? [0] : runs === Infinity ? VARIATIONS : [0, Math.ceil(runs / 20)]) {
    if (variations > 0) await explorer.adopt(picker.kept.map(({ input }) => input));
    const alive = survivors.filter((mutant) => !picker.kills.has(mutant));
    await picker.killSurvivors(alive, { tried, variations, deadline: endOf("killing") }, (done) =>
      onProgress({ doing: "seeking holes", done, total: alive.length }),
    );
  }

  const confirmed = await confirm(picker.kept, suite, version);
  const scripts = confirmed.map(({ input }) => input);
  const reached = new Set(confirmed.flatMap((find) => picker.goalsOf(find)));
  const sources = code.map(({ file, source, regions }) => ({
    file: relativeName(version.tree.root, file),
    source,
    unreached: regions.filter(({ id }) => !reached.has(id)),
  }));
  const missed = sources.flatMap(({ file, source, unreached }) =>
    [...new Set(unreached.map(({ start }) => lineAt(source, start)))]
      .sort((a, b) => a - b)
      .map((line) => ({ file, line })),
  );
  return {
    scripts: scripts.toSorted((a, b) => a.length - b.length),
    branches: { reached: branches.filter(({ mark }) => reached.has(mark)).length, total: branches.length },
    mutants: mutants.length,
    killed: [...picker.kills.values()].filter((input) => scripts.includes(input)).length,
    untried: mutants.length - picker.judged,
    strayed: recorded ? confirmed.filter(({ clues }) => clues.hasStrayed).length : 0,
    toMock: moduleToMock(explorer.finds, module, version.tree.root),
    sources,
    missed,
    skipped: skippedExports(
      search,
      scripts,
      recorded ? "the command never called it" : "no call of it was found that works",
    ),
  };
}

/** Keeps the scripts that give the same twice more, in new processes and with no probes. */
async function confirm(finds: readonly Find[], suite: SearchableSuite, version: Version): Promise<Find[]> {
  let stable = [...finds];
  for (let run = 0; run < 2; run++) {
    suite.runner.on(version).restart();
    stable.reverse();
    const again = await observeAll(
      { suite, version },
      stable.map(({ input }) => asExample(input)),
      { time: new TimeLimit(suite.runner.timeoutMs) },
    );
    stable = stable.filter(({ digest }, index) => digest === again[index]?.digest);
  }
  return stable;
}

function skippedExports(
  { exports, explorer }: Search,
  scripts: readonly JsonInput[],
  usualReason: string,
): Pinned["skipped"] {
  const calledIn = (input: JsonInput): string[] =>
    readScript(JSON.parse(input)).flatMap(({ value }) => (value.kind === "call" ? value.path.join(".") : []));
  const called = new Set(scripts.flatMap(calledIn));
  return exports.flatMap(({ path, member }) => {
    const name = path.join(".");
    if (member.kind === "value" || path.length > 2 || called.has(name)) return [];
    const reject = explorer.rejects.find(
      ({ input }) => calledIn(input).find((each) => !isHelper(each)) === name,
    );
    return { name, reason: reject?.reason ?? usualReason };
  });
}
