// All that differs between releases in how an input runs and prints. What users approved under one must stay green.

/** An earlier release, whose rules an input may still run under. */
export type Release = "0.1.0" | "0.2.0";

export interface Rules {
  /** Since 0.2.0: the text has private fields, exit codes and what went straight to a descriptor. */
  readonly printsAll: boolean;
  /** Since 0.3.0: `Date`, `setImmediate` under the virtual clock and the overlay's files behave as Node's do. */
  readonly actsAsNode: boolean;
  /** Since 0.3.0: a master whose extension is `json` holds JSON. */
  readonly writesJson: boolean;
  /** Since 0.3.0: a script that cannot run as it is written, as when a method is gone, never passes, whatever was approved. */
  readonly needsSoundScripts: boolean;
  /** Since 0.3.0, for scripts: an object with methods is asked and not dumped, and time, stderr and whole effects are shown. */
  readonly asksObjects: boolean;
  /** Since 0.3.0, for contained scripts: they see none of the machine's variables or secrets, nor our own files. */
  readonly hidesMachine: boolean;
}

/** The settings of a suite that decide its rules. */
interface RuledBy {
  readonly release?: Release;
  readonly inputKind?: string;
  readonly effects?: string;
}

export function rulesOf({ release, inputKind, effects }: RuledBy): Rules {
  return {
    printsAll: release !== "0.1.0",
    actsAsNode: release === undefined,
    writesJson: release === undefined,
    needsSoundScripts: release === undefined,
    asksObjects: release === undefined && inputKind === "script",
    hidesMachine: release === undefined && inputKind === "script" && effects === "contained",
  };
}

/** The version of `<stem>.inputs.json` that new scripts go in. */
export const SCRIPTS_VERSION = 3;

/** Scripts keep the rules of the release that wrote their file. */
export function releaseOfScripts(version: number): Release | undefined {
  return version === 2 ? "0.2.0" : undefined;
}
