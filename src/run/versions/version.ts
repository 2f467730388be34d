import type { Tree } from "./tree";

/** Source text to run in place of what is on disk, by file. */
export type Substitutes = ReadonlyMap<string, string>;

/** The code to run. It never changes: probes and mutants make new versions. */
export interface Version {
  readonly tree: Tree;
  readonly substitutes: Substitutes;
  /** Which switch in the substitutes is on. */
  readonly mutant?: number;
}

export function versionOf(tree: Tree): Version {
  return { tree, substitutes: new Map() };
}

export function withSubstitutes(
  { tree, substitutes }: Version,
  files: Iterable<readonly [string, string]>,
): Version {
  return { tree, substitutes: new Map([...substitutes, ...files]) };
}
