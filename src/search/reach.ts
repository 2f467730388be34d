import { applyEdits } from "../core/code/edits";
import { probesFor, regionsOf, type TracedCode } from "../core/code/regions";
import { parseCode } from "../core/code/syntax";
import { addToGroup } from "../core/group-by";
import { readSource } from "../run/loader/files";
import { overlaid, type Version } from "../run/versions/version";
import type { ObservedInput } from "./observe";

/** Parses files, and numbers their regions in one sequence. */
export function traceFiles(files: readonly string[], firstId = 0): TracedCode[] {
  let nextId = firstId;
  return files.flatMap((file) => {
    const code = parseCode(file, readSource(file));
    if (code === undefined) return [];
    const regions = regionsOf(code, nextId);
    nextId += regions.length;
    return [{ ...code, regions }];
  });
}

export function withProbes(version: Version, files: readonly TracedCode[]): Version {
  return overlaid(
    version,
    files.map(({ file, source, regions }) => [file, applyEdits(source, probesFor(regions))]),
  );
}

/** The inputs that enter each region, the cheapest first. */
export type Reach = ReadonlyMap<number, readonly ObservedInput[]>;

export function reachOf(observed: readonly ObservedInput[]): Reach {
  const reach = new Map<number, ObservedInput[]>();
  for (const each of observed.toSorted((a, b) => a.steps - b.steps)) {
    for (const region of each.reached) addToGroup(reach, region, each);
  }
  return reach;
}
