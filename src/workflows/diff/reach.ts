// How much of a change the inputs ran.
import { SIDE_NAMES } from "../../core/both";
import type { ChangedCode } from "../../search/changed-code";
import { distinctPlaces, placeOf, type SourceLine } from "../../search/targets";
import type { Difference, Findings } from "./findings";

export interface ChangeReach {
  readonly changed: number;
  readonly reached: number;
  readonly missed: readonly SourceLine[];
  /** Changed files that nothing loaded. Their lines are among the missed. */
  readonly unloaded: readonly string[];
}

export function reachOfChanges({ files }: ChangedCode, findings: Findings): ChangeReach {
  const [spots, loaded] = [new Set(findings.spots), new Set(findings.loaded)];
  const isLoaded = ({ paths }: (typeof files)[number]): boolean =>
    SIDE_NAMES.some((side) => loaded.has(paths[side]));
  // Deleting a file that nothing loaded leaves nothing to run.
  const counted = files.filter((file) => isLoaded(file) || file.lines.some(({ after }) => after));
  const missed = counted.flatMap(({ names, lines }) =>
    lines.flatMap((pair) => {
      const side = SIDE_NAMES.findLast((each) => pair[each]?.spots.some((spot) => !spots.has(spot)));
      return side === undefined ? [] : placeOf(names, pair, side);
    }),
  );
  const changed = counted.reduce((sum, { lines }) => sum + lines.length, 0);
  return {
    changed,
    reached: changed - missed.length,
    missed: distinctPlaces(missed),
    unloaded: counted.filter((file) => !isLoaded(file)).map(({ names }) => names.after),
  };
}

/** A line that ran only in part counts as missed, so an entry names it only if it ran no other. */
export function withoutMissedLines(difference: Difference, { missed }: ChangeReach): Difference {
  const lines = difference.lines?.filter(
    (ran) =>
      !missed.some(({ file, line, side }) => file === ran.file && line === ran.line && side === ran.side),
  );
  return lines?.length ? { ...difference, lines } : difference;
}
