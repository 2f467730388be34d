// What a scan of the project finds, before any of it is opened.
import type { StoredFile } from "../store/names";

/** A file that declares cases: a cases file, or the config at the top of a TextTest suite. */
export interface SuiteFile {
  readonly path: string;
  readonly id: string;
  /** How the paths of its masters start. */
  readonly prefix: string;
  /** For a cases file, its path without `.cases.ts`. */
  readonly stem?: string;
  readonly isSearchable: boolean;
}

/** A case, or a file of one, as a filter sees it. */
export interface Candidate {
  readonly id: string;
  /** The path of its files without their endings. */
  readonly base: string;
  /** The stem of the cases or test file that claims it. */
  readonly stem?: string;
}

/** An approved or received file, with the id that its name spells. */
export interface FoundFile extends StoredFile, Candidate {
  /** An orphan whose name would also fit a cases or test file that has been renamed, or scripts whose file is lost. */
  readonly mayBeAnothers?: boolean;
}

/** What a folder holds that concerns us. Paths are absolute, and lists are sorted. */
export interface Project {
  readonly root: string;
  readonly suiteFiles: readonly SuiteFile[];
  /** The cases and test files that have each stem. */
  readonly stems: ReadonlyMap<string, readonly string[]>;
  /** The stems, by their collision key. */
  readonly spellings: ReadonlyMap<string, readonly string[]>;
  /** Approved and received files, by the stem that claims them. Those of nobody are under `undefined`. */
  readonly stored: ReadonlyMap<string | undefined, readonly FoundFile[]>;
}
