import { noClues, type Offer } from "../core/clues";
import { steer, type SteeredCode } from "../core/code/branches";
import { applyEdits } from "../core/code/edits";
import type { TracedCode } from "../core/code/regions";
import { UserError } from "../core/errors";
import type { JsonInput } from "../core/json-input";
import { readScript } from "../core/script/read-script";
import { openingRepliesOf } from "../core/script/replies";
import { scriptToInput } from "../core/script/spell";
import { overlaid, type Version } from "../run/versions/version";
import type { SearchableSuite } from "../suites/suite";
import { Chance } from "./chance";
import { Explorer } from "./explorer";
import { asExample, withoutRepeats, type GeneratedInput, type SearchOptions } from "./inputs";
import { knowledgeOf } from "./knowledge";
import { Usage } from "./knowledge/usage";
import type { Side } from "./observe";
import type { Callee } from "./spaces/callees";
import { JsonSpace } from "./spaces/json-space";
import { ScriptSpace } from "./spaces/script-space";

export interface Search {
  readonly explorer: Explorer;
  /** The code with all its probes. */
  readonly version: Version;
  readonly steered: readonly SteeredCode[];
  readonly exports: readonly Callee[];
}

/** A longer transcript is more than anyone would review. */
const MAX_TRANSCRIPT = 6000;
const MAX_SEEDS = 200;

/** `suites` are one suite on several runners. `loading` is a recorded script that only loads the module. */
export async function startSearch(
  suites: readonly [SearchableSuite, ...SearchableSuite[]],
  base: Version,
  code: readonly TracedCode[],
  seed: number,
  loading?: JsonInput,
): Promise<Search> {
  const [suite] = suites;
  const steered = steer(code);
  const version = withSteering(base, steered);
  const sides = suites.map((each) => ({ suite: each, version }));
  const chance = new Chance(seed);
  if (!suite.isScripted) {
    const explorer = new Explorer(sides, new JsonSpace(chance, new Usage(code), seedsOf(suite)), chance);
    return { explorer, version, steered, exports: [] };
  }
  const exports = await exportsOf({ suite, version }, loading);
  const space = new ScriptSpace(chance, knowledgeOf(base.tree.root, steered), exports, seedsOf(suite));
  const explorer = new Explorer(sides, space, chance, { maxSize: loading ? Infinity : maxSizeFor(suite) });
  return { explorer, version, steered, exports: space.callees.exports };
}

/** What the search finds for a suite that has no generator of its own. Plain inputs share the runs with derived ones. */
export async function searchedInputs(
  { suite, version }: Side<SearchableSuite>,
  code: readonly TracedCode[],
  { runs, seed }: SearchOptions,
): Promise<GeneratedInput[]> {
  if (suite.generator || runs === 0 || code.length === 0) return [];
  const { explorer } = await startSearch([suite], version, code, seed);
  await explorer.explore({ runs: suite.isScripted ? runs : Math.ceil(runs / 2) });
  const spares = suite.isScripted ? explorer.spares.all() : [];
  const finds = [...explorer.finds, ...spares].filter(({ clues }) => !clues.isMisuse);
  return withoutRepeats(finds.map(({ input }) => asExample(input))).slice(0, runs);
}

export function withSteering(base: Version, steered: readonly SteeredCode[]): Version {
  return overlaid(
    base,
    steered.map(({ code: { file, source }, edits }) => [file, applyEdits(source, edits)]),
  );
}

/** A recorded script may be longer, and its variations with it. */
export function maxSizeFor(suite: SearchableSuite): number {
  return seedsOf(suite).reduce((most, { length }) => Math.max(most, 3 * length), MAX_TRANSCRIPT);
}

export function seedsOf({ examples, isScripted }: SearchableSuite): JsonInput[] {
  const stored = examples.flatMap(({ inputs }) => inputs);
  return isScripted
    ? stored
    : stored.filter((_, index) => index % Math.ceil(stored.length / MAX_SEEDS) === 0);
}

/** What a scripted suite's module offers. It may need the replies of some `script` to load. */
export async function exportsOf(
  { suite, version }: Side,
  script = suite.cases[0]?.inputs[0] ?? "[]",
): Promise<Offer> {
  const input = scriptToInput(openingRepliesOf(readScript(JSON.parse(script))));
  const options = { limitMs: suite.runner.timeoutMs, detail: "full" } as const;
  const [{ clues = noClues(), crash } = {}] = await suite.observe(version, [input], options);
  if (clues.exports !== undefined) return clues.exports;
  throw new UserError(`${suite.file.id}: ${crash?.reason ?? "its exports could not be listed"}`);
}
