import type * as FastCheck from "fast-check";
import type { Tolerance } from "./outputs";
import type { Printer } from "./print/printers";
import type { Scrubber } from "./scrub";

/** The values to try for each field of an input. */
type Grid<Input> = { readonly [Field in keyof Input]: readonly Input[Field][] };

export interface Cases<Input> {
  /** Runs the code under test. What it prints, returns or throws is the case's text. */
  readonly run: (input: Input) => unknown;
  /** One approved file for each named input. Inputs are JSON values. */
  readonly examples?: Readonly<Record<string, NoInfer<Input>>>;
  /** One approved file for each grid, with an entry for every combination of its values. */
  readonly combinations?: Readonly<Record<string, NoInfer<Grid<Input>>>>;
  /** Generates further inputs for `assay diff` and `assay strength`. */
  readonly inputs?: (fc: typeof FastCheck) => FastCheck.Arbitrary<NoInfer<Input>>;
  /** Applied to the text in order, to remove what varies from run to run. */
  readonly scrub?: readonly Scrubber[];
  /** How the values of some classes are shown. The first that takes a value prints it. */
  readonly printers?: readonly Printer[];
  /** How far the output may stray from its approved file. The report says when that was needed. */
  readonly tolerance?: Tolerance;
  /** Names the masters to use, such as `() => process.platform`. Those of other variants are left alone. */
  readonly variant?: () => string;
  /** The approved files' extension: `txt` by default, or `bin` for bytes. */
  readonly extension?: string;
  /** Seeds `Math.random`. The default is 1. */
  readonly seed?: number | ((input: NoInfer<Input>) => number);
  /** The instant that `Date` stands still at. The default is 2000-01-01T00:00:00Z. */
  readonly now?: string;
  /** `"kept"` prints each object's keys in their own order, and not sorted. */
  readonly keyOrder?: "kept";
  /** `"virtual"` fires timers in order without waiting, and moves `Date` and `performance.now` with them. */
  readonly clock?: "virtual";
  /** The default locale, such as `"en-US"`, in place of the machine's. */
  readonly locale?: string;
  /** The working folder, relative to the cases file. */
  readonly cwd?: string;
  /** `"jsdom"` gives each input a new DOM, from the project's own jsdom. */
  readonly environment?: "jsdom";
  /** `"contained"` turns file writes, requests and child processes into lines of the text. They do not happen. */
  readonly effects?: "contained" | "real";
  /** Replaces each module, named as this file would import it, with what its function returns. Write the names as plain strings. */
  readonly mock?: Readonly<Record<string, (input: NoInfer<Input>) => unknown>>;
  /** Environment variables for each input, which hold while the code loads. Write them as plain strings. */
  readonly env?: Readonly<Record<string, string>>;
  /** More secrets to keep out of the text: the names of variables and settings that hold one, and patterns that match one. */
  readonly secrets?: readonly (string | RegExp)[];
  /** `"process"` gives each input a new process, for state that cannot be reset, such as a native addon's. */
  readonly isolation?: "process";
  /** `"exact"` makes CRLF differ from LF. */
  readonly lineEndings?: "exact";
}

/** Declares the cases of a `*.cases.ts` file. Make the result the file's default export. */
export function cases<Input>(definition: Cases<Input>): Cases<Input> {
  return definition;
}

/** What `assay.config.js` may export: defaults for every cases file and match. */
export type Config = Omit<Cases<never>, "run" | "examples" | "combinations" | "inputs">;
