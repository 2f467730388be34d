import path from "node:path";
import { coverageOf, type Coverage } from "../../core/code/coverage";
import type { Mutant } from "../../core/code/mutants";
import type { JsonInput } from "../../core/json-input";
import { isMisuse } from "../../core/observation";
import { relativeName } from "../../core/paths";
import type { Pool } from "../../run/process/pool";
import { asked, askingOf, spelledOut } from "../../search/asking";
import { asExample, withoutRepeats, type Activity, type GeneratedInput } from "../../search/inputs";
import { inputKindOf } from "../../search/kinds";
import type { OpenSpace } from "../../search/kinds/input-kind";
import { Budget } from "../../search/policies/budget";
import { groundFor, Hunt, switchedOver } from "../../search/policies/killing";
import { Overlooked, type Hidden } from "../../search/policies/overlooked";
import { traceFiles, withProbes } from "../../search/reach";
import { observeAll, stayingLoaded, type Find, type ObservedInput, type Side } from "../../search/side";
import type { Trial } from "../../search/sides";
import { startSession, type TracedSide } from "../../search/start-session";
import { isCasesOrTestFile } from "../../suites/project";
import type { SearchableSuite } from "../../suites/suite";
import { confirmed } from "./confirm";
import { cover, repeatsAmong } from "./cover";
import { accountOf, type Account } from "./exports";
import { Goals } from "./goals";
import { MutantKiller, type Killing } from "./kill-mutants";
import type { Ledger } from "./ledger";
import { moduleToMock } from "./mocks";

export interface PinOptions {
  readonly seconds?: number;
  readonly runs?: number;
  readonly seed: number;
  readonly mocks: readonly string[];
  readonly secrets: readonly string[];
  /** The only exports and methods to pin. */
  readonly only?: readonly string[];
  /** When its time began, as `performance.now` counts. The default is now. */
  readonly started?: number;
  /** What the rest of the project has pinned. This adds to it. */
  readonly ledger?: Ledger;
  readonly onProgress: (activity: Activity) => void;
}

/** Real calls, and the script that only loads the module as they did. */
export interface Recorded {
  readonly loading?: JsonInput;
  readonly scripts: AsyncIterable<JsonInput[]>;
  /** Whether a request's replay lacks the status that it really got. */
  readonly hasOtherStatus: (replay: ObservedInput) => boolean;
}

export interface Pinned extends Account {
  readonly scripts: readonly JsonInput[];
  readonly mutants: number;
  readonly killed: number;
  /** Mutants for which there was no time. */
  readonly untried: number;
  /** Recorded scripts that do not run as the real calls did. */
  readonly strayed: number;
  /** Contained effects stopped most calls, in this module. */
  readonly toMock?: string;
  readonly coverage: readonly Coverage[];
  /** The classes that its transcripts show as data. */
  readonly dataClasses: readonly string[];
  readonly overlooked: readonly Hidden[];
}

/** How many new scripts each group of surviving mutants meets, in each pass. */
const VARIATIONS = [0, 150, 300, 600, 1200, 2400, 2400, 2400];
/** A pass with at least this many that kills nothing is the last. */
const ENOUGH_TO_TELL = 1200;
/** Each stage's share of the time that is left as it starts. The rest is for confirming and writing. */
const SHARES = {
  recorded: 0.5,
  standing: 0.8,
  opening: 0.8,
  exploring: 0.35,
  covering: 0.2,
  judging: 0.65,
  killing: 0.75,
};
/** Confirming and writing an application's scripts takes about so many times as long as its opening scripts did. */
const OPENINGS_TO_FINISH = 1.75;
/** A mutant that takes this many times the steps allowed is taken for an endless loop. */
const LEEWAY = 4;

/** Searches for the scripts that a suite should keep. */
export async function pinSuite(
  { suite, version }: Side<SearchableSuite>,
  module: string,
  pool: Pool,
  options: PinOptions,
  recorded?: Recorded,
): Promise<Pinned> {
  const { seed, only, ledger, onProgress } = options;
  const [{ id }, overlooked] = [suite.file, new Overlooked()];
  const replaced = Object.keys(suite.settings.files ?? {}).map((name) =>
    path.resolve(path.dirname(suite.file.path), name),
  );
  const files = suite
    .filesUnderTest(version)
    .filter((file) => !isCasesOrTestFile(file) && !replaced.includes(file));
  const code = traceFiles(overlooked.withoutPrivateFiles(files, version.tree));
  // Making up scripts keeps one core busy.
  const side = stayingLoaded({ suite, version, code, helpers: pool.runners.slice(1, -1) });
  const isStanding = side.suite.settings.staysLoaded;
  // The last look needs a second process, in which an application takes long to start.
  if (isStanding)
    void suite
      .using(pool.runners.at(-1) ?? suite.runner)
      .traceOfLoading(version)
      .catch(() => undefined);
  const kind = inputKindOf({ ...suite, generator: undefined }, () => code);
  const strayed = new Set<JsonInput>();
  const listener = (trials: readonly Trial[]): void => {
    for (const { after } of trials) if (recorded?.hasOtherStatus(after)) strayed.add(after.input);
    onProgress({ doing: "exploring", id, done: session.runs });
  };
  const subject = { module, only, loading: recorded?.loading };
  const { session, steered } = await startSession(
    asked(side, askingOf(side, code)),
    kind.openSpace as OpenSpace,
    { seed, overlooked, listener, ...subject },
  );
  if (recorded) await session.consider(asInputs(recorded.scripts));
  // However long a recording takes to replay, the mutants get their time.
  const whole = recorded
    ? Budget.ofSeconds(options.seconds)
    : Budget.ofSeconds(options.seconds, options.runs, options.started);
  const searching = whole.part(recorded ? SHARES.recorded : isStanding ? SHARES.standing : 1);
  const opening = performance.now();
  if (!recorded) await session.begin(searching.part(SHARES.opening));
  const toFinish = isStanding ? OPENINGS_TO_FINISH * (performance.now() - opening) : 0;
  const budget = searching.endingBefore(whole, toFinish);
  if (!recorded) await session.advance(budget.part(SHARES.exploring));

  const { corpus } = session;
  const goals = new Goals(steered, corpus, {
    module,
    root: version.tree.root,
    isNarrowed: only !== undefined,
    ledger,
  });
  const searched = session.sides.each.after as Side<SearchableSuite>;
  const learn = async (inputs: readonly GeneratedInput[]): Promise<Find[]> =>
    (await observeAll(asked(searched, undefined), withoutRepeats(inputs), { purpose: "learn" })).filter(
      (each): each is Find => !each.crash && !each.missingName,
    );
  // What a module asks of its mocks as it loads, such as the SQL that it prepares, shows in no other script.
  const loading = suite.settings.mocks ? [recorded?.loading ?? JSON.stringify(["load()"])] : [];
  const stored = await learn([...suite.examples.flatMap(({ inputs }) => inputs), ...loading].map(asExample));
  const picking: Killing = {
    session,
    overlooked,
    pool,
    onProgress,
    goalsOf: (observed) => goals.metBy(observed),
    // A real call is kept as it was made.
    isFair: (observed) =>
      !observed.missingName &&
      (!!recorded ||
        (goals.concerns(observed) && !isMisuse(observed) && corpus.space.isAnswered?.(observed) === true)),
    simpler: (!recorded && corpus.space.plainer) || (() => []),
  };
  onProgress({ doing: "shrinking", id });
  const [typical = [], habits = []] = [corpus.opened?.typical, corpus.opened?.habits].map((each) =>
    each?.filter(picking.isFair),
  );
  const covering = await cover(picking, [...stored, ...typical, ...habits], budget.part(SHARES.covering));
  const [first, last] = [
    await spelledOut(searched, typical),
    await spelledOut(searched, [...covering, ...habits]),
  ];
  const learning = performance.now();
  const chosen = await learn([...stored, ...first, ...last]);
  // Before any mutant is judged, the scripts must all run again, and scouts slow them down.
  const hasTime = budget.allows(2 * (performance.now() - learning));
  const passes = recorded
    ? [0]
    : options.runs === undefined
      ? VARIATIONS
      : VARIATIONS.filter((count) => count <= Math.max(150, (options.runs ?? 0) / 3));
  const mutants = goals.mutantsFor(chosen, suite.settings.edge !== undefined);
  const killer = hasTime
    ? await killMutants(side, mutants, chosen, picking, passes, budget)
    : new MutantKiller(picking);

  const found = [...chosen, ...(await learn(killer.added))];
  const repeats = recorded ? [] : await learn(repeatsAmong(found, corpus));

  const all = withoutRepeats([...found, ...repeats.filter(picking.isFair)]);
  const { kept, stored: toStore } = await confirmed({ suite, version }, searched, all, pool, overlooked);
  for (const { input, clues } of recorded ? kept : []) if (clues.hasStrayed) strayed.add(input);
  const hidden = overlooked.listFor(id);
  const account = accountOf(corpus, kept, hidden, recorded !== undefined);
  // Scripts that only fail would pass for a safety net.
  const isEmpty =
    account.exports.length === 0 &&
    account.skipped.length > 0 &&
    !kept.some(({ clues }) => clues.stoppedIn) &&
    !recorded &&
    suite.examples.length === 0;
  const scripts = new Set((isEmpty ? [] : toStore).map(({ input }) => input));
  const killers = new Set((isEmpty ? [] : kept).map(({ input }) => input));
  const reached = new Set(toStore.flatMap((each) => each.reached));
  const killed = [...killer.kills].flatMap(([mutant, { input }]) => (killers.has(input) ? mutant : []));
  if (!isEmpty) ledger?.noteReach(steered, reached);
  if (!isEmpty) ledger?.noteVerdicts(killed, killer.alive);
  const isTypical = (input: JsonInput): boolean => first.some((each) => each.input === input);
  return {
    ...account,
    scripts: [
      ...[...scripts].filter(isTypical),
      ...[...scripts].filter((input) => !isTypical(input)).sort((a, b) => a.length - b.length),
    ],
    mutants: mutants.length,
    killed: killed.length,
    untried: mutants.length - killer.kills.size - killer.alive.length,
    strayed: strayed.size,
    toMock: moduleToMock(corpus.finds, module, version.tree.root),
    coverage: goals.files.map((each) =>
      coverageOf(relativeName(version.tree.root, each.code.file), each, reached),
    ),
    dataClasses: [...new Set(kept.flatMap(({ clues }) => clues.dataClasses))].sort(),
    overlooked: hidden,
  };
}

async function killMutants(
  { suite, version, code }: TracedSide,
  mutants: readonly Mutant[],
  chosen: readonly Find[],
  killing: Killing,
  passes: readonly number[],
  budget: Budget,
): Promise<MutantKiller> {
  const { corpus, sides } = killing.session;
  const [traced, killer] = [withProbes(version, code), new MutantKiller(killing)];
  const ground = await groundFor({ suite, version: traced }, code, chosen, LEEWAY);
  const hunt = await Hunt.start(ground, switchedOver(traced, mutants), chosen, sides.freshness);
  await killer.judge(hunt, mutants, budget.part(SHARES.judging));
  for (const find of chosen) corpus.adopt(find);
  const seeking = budget.part(SHARES.killing);
  // With switches for only the survivors, scouting costs less.
  const narrower = hunt.over(switchedOver(traced, killer.alive));
  for (const variations of passes) {
    const before = killer.alive.length;
    await killer.seek(narrower, variations, seeking);
    if (killer.alive.length === before && variations >= ENOUGH_TO_TELL) break;
  }
  return killer;
}

async function* asInputs(pages: Recorded["scripts"]): AsyncGenerator<GeneratedInput[]> {
  for await (const page of pages) yield page.map(asExample);
}
