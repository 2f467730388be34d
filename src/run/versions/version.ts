import type { Tree } from "./tree";

/** Source text to run in place of what is on disk, by file. */
export type Overlay = ReadonlyMap<string, string>;

/** The code to run. It never changes: probes and mutants make new versions. */
export interface Version {
  readonly tree: Tree;
  readonly overlay: Overlay;
  /** Which switch in the overlay is on. */
  readonly mutant?: number;
}

export function versionOf(tree: Tree): Version {
  return { tree, overlay: new Map() };
}

export function overlaid({ tree, overlay }: Version, files: Iterable<readonly [string, string]>): Version {
  return { tree, overlay: new Map([...overlay, ...files]) };
}
