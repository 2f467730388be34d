// The search, run on two sides at once and aimed at what has changed between them.
import { both, bothAtOnce, type Both } from "../core/both";
import type { Clues } from "../core/clues";
import { steer } from "../core/code/branches";
import type { TracedCode } from "../core/code/regions";
import type { JsonInput } from "../core/json-input";
import type { Observation } from "../core/observation";
import type { SearchableSuite } from "../suites/suite";
import { Chance } from "./chance";
import { Explorer } from "./explorer";
import { asExample } from "./inputs";
import { knowledgeOf } from "./knowledge";
import { Usage } from "./knowledge/usage";
import type { Side } from "./observe";
import type { Trial } from "./side-by-side";
import { JsonSpace } from "./spaces/json-space";
import { ScriptSpace } from "./spaces/script-space";
import { exportsOf, maxSizeFor, seedsOf, withSteering } from "./start-search";
import { Surface, type ExportChange } from "./surface";
import type { Targets } from "./targets";

export interface AimedSearch {
  readonly explorer: Explorer;
  /** With all the probes. */
  readonly sides: Both<Side>;
  /** It grows as the search meets objects. */
  readonly exportChanges: () => ExportChange[];
  readonly breaksTypes: (input: JsonInput) => boolean;
}

/** `onTrial` hears of every input. It ran with probes, and perhaps on shared modules, so a difference is only a hint. */
export async function startAimedSearch(
  plain: Both<Side<SearchableSuite>>,
  code: Both<readonly TracedCode[]>,
  targets: Targets,
  seed: number,
  onTrial: (trial: Trial) => void,
): Promise<AimedSearch> {
  const all = steer([...code.before, ...code.after]);
  const sides = both((side) => {
    const own = all.filter((each) => code[side].includes(each.code));
    return { suite: plain[side].suite, version: withSteering(plain[side].version, own) };
  });
  const chance = new Chance(seed);
  const { suite, version } = plain.after;
  const changed = targets.files.flatMap(({ nodes }) => nodes);
  const aim = targets.regions;
  if (!suite.isScripted) {
    const space = new JsonSpace(chance, new Usage([...code.before, ...code.after], changed), seedsOf(suite));
    const explorer = new Explorer([paired(sides, onTrial)], space, chance, { aim });
    return { explorer, sides, exportChanges: () => [], breaksTypes: () => false };
  }
  const knowledge = knowledgeOf(version.tree.root, all, changed);
  const surface = new Surface(knowledge.signatures);
  const offers = await bothAtOnce((side) => exportsOf(sides[side]));
  const space = new ScriptSpace(chance, knowledge, surface.sharedExports(offers), seedsOf(suite));
  return {
    explorer: new Explorer([paired(sides, onTrial, surface)], space, chance, {
      aim,
      maxSize: maxSizeFor(suite),
    }),
    sides,
    exportChanges: () => surface.changes,
    breaksTypes: (input) => space.callees.breaksTypes(input),
  };
}

/** Two sides as one, which reaches whatever either does. */
function paired(sides: Both<Side>, onTrial: (trial: Trial) => void, surface?: Surface): Side {
  const observe: SearchableSuite["observe"] = async (_version, inputs, options) => {
    const seen = await bothAtOnce((side) => sides[side].suite.observe(sides[side].version, inputs, options));
    return inputs.slice(0, Math.min(seen.before.length, seen.after.length)).map((input, index) => {
      const pair = both((side) => seen[side][index] as Observation);
      onTrial({ ...asExample(input), ...pair });
      return joined(pair, surface);
    });
  };
  return { ...sides.after, suite: { ...sides.after.suite, observe } };
}

function joined({ before, after }: Both<Observation>, surface?: Surface): Observation {
  if (before.crash || after.crash) return before.crash ? before : after;
  return {
    ...after,
    digest: before.digest + after.digest,
    reached: [...before.reached, ...after.reached],
    clues: before.clues && after.clues && joinedClues({ before: before.clues, after: after.clues }, surface),
  };
}

function joinedClues({ before, after }: Both<Clues>, surface?: Surface): Clues {
  return {
    ...after,
    marks: [...before.marks, ...after.marks],
    distances: [...before.distances, ...after.distances],
    asked: [...before.asked, ...after.asked],
    wanted: [...before.wanted, ...after.wanted],
    operands: [...before.operands, ...after.operands],
    patterns: [...before.patterns, ...after.patterns],
    missingName: before.missingName && after.missingName,
    isUnreal: before.isUnreal || after.isUnreal,
    isMisuse: (before.isMisuse && after.isMisuse) || before.isUnreal || after.isUnreal,
    offers: after.offers.map((offer, step) => {
      const old = before.offers[step];
      return offer && old && surface?.sharedMembers({ before: old, after: offer });
    }),
  };
}
