import { noClues } from "../core/clues";
import { steer, type SteeredCode } from "../core/code/branches";
import { applyEdits } from "../core/code/edits";
import type { TracedCode } from "../core/code/regions";
import { UserError } from "../core/errors";
import { overlaid, type Version } from "../run/versions/version";
import type { SearchableSuite } from "../suites/suite";
import { Chance } from "./chance";
import { Explorer } from "./explorer";
import { asExample, withoutRepeats, type GeneratedInput, type SearchOptions } from "./inputs";
import type { Side } from "./observe";
import { knowledgeOf } from "./knowledge";
import { Usage } from "./knowledge/usage";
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

/** `suites` are one suite on several runners. */
export async function startSearch(
  suites: readonly [SearchableSuite, ...SearchableSuite[]],
  base: Version,
  code: readonly TracedCode[],
  seed: number,
): Promise<Search> {
  const [suite] = suites;
  const steered = steer(code);
  const version = overlaid(
    base,
    steered.map(({ code: { file, source }, edits }) => [file, applyEdits(source, edits)]),
  );
  const sides = suites.map((each) => ({ suite: each, version }));
  const chance = new Chance(seed);
  const stored = suite.examples.flatMap(({ inputs }) => inputs);
  if (!suite.isScripted) {
    const seeds = stored.filter((_, index) => index % Math.ceil(stored.length / MAX_SEEDS) === 0);
    return {
      explorer: new Explorer(sides, new JsonSpace(chance, new Usage(code), seeds), chance),
      version,
      steered,
      exports: [],
    };
  }
  const [{ clues = noClues(), crash } = {}] = await suite.observe(version, ["[]"], {
    limitMs: suite.runner.timeoutMs,
    detail: "full",
  });
  if (clues.exports === undefined)
    throw new UserError(`${suite.file.id}: ${crash?.reason ?? "its exports could not be listed"}`);
  const space = new ScriptSpace(chance, knowledgeOf(base.tree.root, steered), clues.exports, stored);
  return {
    explorer: new Explorer(sides, space, chance, MAX_TRANSCRIPT),
    version,
    steered,
    exports: space.callees.exports,
  };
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
  const spares = suite.isScripted ? [...explorer.spares.values()].flatMap(({ inputs }) => inputs) : [];
  const finds = [...explorer.finds, ...spares].filter(({ clues }) => !clues.isMisuse);
  return withoutRepeats(finds.map(({ input }) => asExample(input))).slice(0, runs);
}
