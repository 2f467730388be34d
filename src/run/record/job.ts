// What `assay record` tells the user's processes, and what they write back.

import type { Database } from "../../core/script/edges";

export const JOB_VARIABLE = "ASSAY_RECORDING";
/** Where generated ES modules find the recorder. */
export const RECORDER = "golden-assay.recorder";

/** Each process stops recording at whichever it meets first. */
export const MAX_CALLS = 200_000;
export const MAX_JOURNAL_MIB = 256;

export interface WatchedModule {
  /** What scripts call it. */
  readonly name: string;
  /** Its files, or the name of one of Node's modules without `node:`. */
  readonly files: readonly string[];
}

export interface Job {
  readonly folder: string;
  readonly root: string;
  /** The cases file's own names and patterns of secrets. */
  readonly secrets: readonly string[];
  readonly subject: WatchedModule;
  /** It is set where requests are recorded in place of calls. `env` is what the cases file gives a replay. */
  readonly service?: {
    readonly databases: readonly Database[];
    readonly env: Readonly<Partial<Record<string, string>>>;
  };
  readonly mocks: readonly WatchedModule[];
  /** The environment variables that the module's code names. */
  readonly variables: readonly string[];
  /** The names that each ES module among them exports, and that never change. */
  readonly esExports: Readonly<Record<string, readonly string[]>>;
}

/** A process that cannot write its journal leaves an empty file whose name ends in this and the error's code. */
export const FAILED = ".failed-";

/** Stands for the call's number in the line that counts the calls so far. */
export const TOTALS = -1;

/** A line of a journal. A later one for the same call replaces it. Call 0 is the loading of the module. */
export interface Entry {
  readonly call: number;
  readonly steps?: readonly string[];
  /** What was called, and why it cannot be stored. */
  readonly problem?: readonly [callee: string, reason: string];
  readonly secrets?: number;
  /** What a request was really answered. */
  readonly status?: number;
  /** These two are in the line of totals. */
  readonly calls?: number;
  readonly isFull?: boolean;
}
