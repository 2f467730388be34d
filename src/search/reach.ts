import type { SteeredCode } from "../core/code/branches";
import { applyEdits } from "../core/code/edits";
import { probesFor, regionsOf, type TracedCode } from "../core/code/regions";
import { parseCode } from "../core/code/syntax";
import { addToGroup } from "../core/group-by";
import { readSource } from "../run/loader/files";
import { withSubstitutes, type Version } from "../run/versions/version";
import type { ObservedInput } from "./side";

/** Parses files, and numbers their regions in one sequence. */
export function traceFiles(
  files: readonly string[],
  firstId = 0,
  rewritten?: ReadonlyMap<string, string>,
): TracedCode[] {
  let nextId = firstId;
  return files.flatMap((file) => {
    const code = parseCode(file, rewritten?.get(file) ?? readSource(file));
    if (code === undefined) return [];
    const regions = regionsOf(code, nextId);
    nextId += regions.length;
    return [{ ...code, regions }];
  });
}

export function withSteering(version: Version, steered: readonly SteeredCode[]): Version {
  return withSubstitutes(
    version,
    steered.map(({ code: { file, source }, edits }) => [file, applyEdits(source, edits)]),
  );
}

export function withProbes(version: Version, files: readonly TracedCode[]): Version {
  return withSubstitutes(
    version,
    files.map(({ file, source, regions }) => [file, applyEdits(source, probesFor(regions))]),
  );
}

/** Some inputs, and those of them that enter each region. */
export interface Reach {
  readonly all: readonly ObservedInput[];
  through(region: number): readonly ObservedInput[];
}

export function reachOf(
  observed: readonly ObservedInput[],
  order: "cheapest first" | "as given" = "cheapest first",
): Reach {
  const all = order === "as given" ? observed : observed.toSorted((a, b) => a.steps - b.steps);
  const byRegion = new Map<number, ObservedInput[]>();
  for (const each of all) for (const region of each.reached) addToGroup(byRegion, region, each);
  return { all, through: (region) => byRegion.get(region) ?? [] };
}
