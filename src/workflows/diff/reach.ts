// How much of a change the inputs ran.
import path from "node:path";
import { SIDE_NAMES, type SideName } from "../../core/both";
import { importsPackage } from "../../core/code/imports";
import { readSource } from "../../run/loader/files";
import type { ChangedCode } from "../../search/changed-code";
import { distinctPlaces, placeOf, type SourceLine } from "../../search/targets";
import { isFile } from "../../store/files";
import type { Difference, Findings } from "./findings";
import { isForTools, isNamedIn, type ProjectFiles } from "./source-files";
import type { Upgrade } from "./upgrades";

export interface ChangeReach {
  readonly changed: number;
  readonly reached: number;
  readonly missed: readonly SourceLine[];
  /** Changed files that nothing loaded. Their lines are among the missed. */
  readonly unloaded: readonly string[];
}

/** One side of a file, with its changed lines that never ran. */
export interface MissedCode {
  readonly file: string;
  readonly side: SideName;
  readonly source: string;
  readonly lines: readonly number[];
}

/** What has changed beside the modules. */
export interface OtherChanges {
  /** The files that code which ran seems to read, and those that none does. */
  readonly read: readonly string[];
  readonly unread: readonly string[];
  /** The packages that the project's modules import. One is compared if it is installed twice, and a module that ran uses it. */
  readonly upgrades: readonly (Upgrade & { readonly isCompared: boolean })[];
}

export function otherChangesOf(
  { roots }: ChangedCode,
  { sources, others }: ProjectFiles,
  upgrades: readonly Upgrade[],
  { loaded, caveats }: Findings,
): OtherChanges {
  // Nothing is known of what a command reads.
  if (others.length + upgrades.length === 0 || caveats.some(({ kind }) => kind === "not traced"))
    return { read: [], unread: [], upgrades: [] };
  const textsOf = (files: readonly string[]): string[] => [...new Set(files)].filter(isFile).map(readSource);
  const ran = textsOf(loaded);
  const all = upgrades.length > 0 ? textsOf(sources.map((name) => path.join(roots.after, name))) : [];
  const isRead = (name: string): boolean =>
    SIDE_NAMES.some((side) => loaded.includes(path.join(roots[side], name))) ||
    ran.some((text) => isNamedIn(text, name));
  const isUsedIn = (texts: readonly string[], { name }: Upgrade): boolean =>
    texts.some((text) => importsPackage(text, name));
  return {
    read: others.filter(isRead),
    unread: others.filter(
      (name) => !isRead(name) && !isForTools(name) && isFile(path.join(roots.after, name)),
    ),
    upgrades: upgrades
      .filter((each) => isUsedIn(all, each))
      .map((each) => ({ ...each, isCompared: each.isInstalled && isUsedIn(ran, each) })),
  };
}

export function reachOfChanges(
  { files }: ChangedCode,
  findings: Findings,
  unread: readonly string[],
): ChangeReach {
  const [spots, loaded] = [new Set(findings.spots), new Set(findings.loaded)];
  const isLoaded = ({ paths }: (typeof files)[number]): boolean =>
    SIDE_NAMES.some((side) => loaded.has(paths[side]));
  // Deleting a file that nothing loaded leaves nothing to run.
  const counted = files.filter((file) => isLoaded(file) || (file.code.after && file.lines.length > 0));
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
    unloaded: [...counted.filter((file) => !isLoaded(file)).map(({ names }) => names.after), ...unread],
  };
}

export function missedCodeIn({ files }: ChangedCode, { missed }: ChangeReach): MissedCode[] {
  return files.flatMap(({ names, code }) =>
    SIDE_NAMES.toReversed().flatMap((side) => {
      const [file, source] = [names[side], code[side]?.source];
      const own = missed.filter((place) => place.file === file && (place.side ?? "after") === side);
      return source === undefined || own.length === 0
        ? []
        : { file, side, source, lines: own.map(({ line }) => line) };
    }),
  );
}

/** A line that ran only in part counts as missed, so an entry names it only if it ran no other. */
export function withoutMissedLines(difference: Difference, { missed }: ChangeReach): Difference {
  const lines = difference.lines?.filter(
    (ran) =>
      !missed.some(({ file, line, side }) => file === ran.file && line === ran.line && side === ran.side),
  );
  return lines?.length ? { ...difference, lines } : difference;
}
