// The last resort for a changed function that no caller has reached: it is called by itself.
import { both, SIDE_NAMES, type Both, type SideName } from "../../core/both";
import type { ChangedLine } from "../../core/code/changes";
import { contains } from "../../core/code/mutants";
import { regionsOf } from "../../core/code/regions";
import { rangeOf, type Code } from "../../core/code/syntax";
import type { CodeSpot } from "../../core/code/tokens";
import { groupBy } from "../../core/group-by";
import { withSubstitutes } from "../../run/versions/version";
import { ChangedCode, type ChangedFile } from "../../search/changed-code";
import { liftableIn, LIFTED, lifted, type LiftedFile, type NamedFunction } from "../../search/lifting";
import { compareModule } from "./compare-modules";
import { withShareOfTime } from "./comparison";
import { merged, type Difference, type Findings } from "./findings";
import type { ModuleComparison } from "./open-modules";

const MAX_FILES = 4;
const MAX_FUNCTIONS = 8;
const [MAX_SCRIPTS, MAX_SECONDS] = [2000, 5];

/** A function as each side has it, and the changed code in it. */
interface Unreached extends Both<NamedFunction> {
  readonly spots: readonly CodeSpot[];
}

/** `reached` is the changed code that callers have run. */
export async function compareLifted(
  comparison: ModuleComparison,
  files: readonly ChangedFile[],
  reached: ReadonlySet<CodeSpot>,
): Promise<Findings> {
  const { options } = comparison;
  const chosen = files
    .map((file) => ({ file, functions: unreachedIn(file, reached).slice(0, MAX_FUNCTIONS) }))
    .filter(({ functions }) => functions.length > 0)
    .slice(0, MAX_FILES);
  const scripts = Math.min(MAX_SCRIPTS, options.scripts ?? options.runs);
  const own = { ...options, scripts, runs: scripts, maxSeconds: options.maxSeconds && MAX_SECONDS };
  const parts: Partial<Findings>[] = [];
  for (const [at, { file, functions }] of chosen.entries()) {
    if (scripts === 0 || options.allowance?.isSpent) break;
    const timed = withShareOfTime(own, chosen.length - at);
    parts.push(await compareCopies({ ...comparison, options: timed }, file, functions));
  }
  return merged(parts);
}

/** The functions that both sides have, and in which no changed line has run. */
function unreachedIn({ code, lines }: ChangedFile, reached: ReadonlySet<CodeSpot>): Unreached[] {
  const { before, after } = code;
  if (!before || !after) return [];
  const all = { before: liftableIn(before), after: liftableIn(after) };
  const holders = SIDE_NAMES.flatMap((side) => {
    const regions = regionsOf(code[side] as Code, 0);
    return lines
      .flatMap((pair) => pair[side]?.spots ?? [])
      .flatMap((spot) => {
        const region = regions[spot.region];
        const holder = region && all[side].findLast(({ node }) => contains(rangeOf(node), region));
        return holder ? { name: holder.name, spot } : [];
      });
  });
  return [...groupBy(holders, ({ name }) => name)].flatMap(([name, own]) => {
    const namesakes = both((side) => all[side].filter((each) => each.name === name));
    const isClear = SIDE_NAMES.every((side) => namesakes[side].length === 1);
    const spots = own.map(({ spot }) => spot);
    return isClear && !spots.some((spot) => reached.has(spot))
      ? { ...both((side) => namesakes[side][0] as NamedFunction), spots }
      : [];
  });
}

async function compareCopies(
  comparison: ModuleComparison,
  file: ChangedFile,
  functions: readonly Unreached[],
): Promise<Partial<Findings>> {
  const copies = lifted(file.code as Both<Code>, functions);
  const texts = both((side) => [file.paths[side], copies[side].source] as const);
  const scopes = both((side) => {
    const scope = comparison.scopes[side];
    return { ...scope, version: withSubstitutes(scope.version, [texts[side]]) };
  });
  const changes = new ChangedCode(
    both((side) => scopes[side].version.tree),
    new Map(Object.values(texts)),
  );
  changes.pair(file.names);
  const found = await compareModule({ ...comparison, scopes, changes }, file.names, LIFTED);
  const ran = spotsOfLinesRun(file, changes.named(file.names.after), copies, new Set(found.spots));
  const spots = functions.flatMap((each) => each.spots).filter((spot) => ran.includes(spot));
  const differences = (found.differences ?? []).map((each): Difference => ({
    ...each,
    grade: "odd",
    home: "nowhere",
    lines: each.lines?.flatMap((place) => {
      const line = place.file === file.names[place.side ?? "after"] && originOf(place, copies);
      return line ? { ...place, line } : [];
    }),
  }));
  if (spots.length + differences.length === 0) return {};
  const { inputsTried, inputsDistinct, hasCalledCode, overlooked, loaded } = found;
  const names = functions.map(({ after }) => after.name);
  const caveats = [{ id: file.names.after, kind: "lifted", names } as const];
  return { inputsTried, inputsDistinct, hasCalledCode, overlooked, loaded, differences, spots, caveats };
}

function originOf(
  { line, side }: { line: number; side?: SideName },
  copies: Both<LiftedFile>,
): number | undefined {
  return copies[side ?? "after"].origins.get(line);
}

/** The spots of the original lines whose copies have run in full. */
function spotsOfLinesRun(
  original: ChangedFile,
  rewritten: ChangedFile | undefined,
  copies: Both<LiftedFile>,
  run: ReadonlySet<CodeSpot>,
): CodeSpot[] {
  return SIDE_NAMES.flatMap((side) => {
    const linesOf = (file?: ChangedFile): ChangedLine[] =>
      file?.lines.flatMap((pair) => pair[side] ?? []) ?? [];
    const ran = linesOf(rewritten)
      .filter(({ spots }) => spots.every((spot) => run.has(spot)))
      .map(({ line }) => originOf({ line, side }, copies));
    return linesOf(original).flatMap(({ line, spots }) => (ran.includes(line) ? spots : []));
  });
}
