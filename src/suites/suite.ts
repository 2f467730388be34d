import type { Origin } from "../core/draw";
import type { JsonInput } from "../core/json-input";
import type {
  Killer,
  MutantTrial,
  Observation,
  ObserveOptions,
  SentInput,
  Trace,
  TrialInput,
} from "../core/observation";
import type { Crash, Outcome, Output } from "../core/outputs";
import type { PlannedCase, Settings } from "../core/plan";
import type { Release } from "../core/releases";
import type { Master } from "../core/verdict";
import type { Runner } from "../run/runner";
import type { Version } from "../run/versions/version";
import type { Candidate, FoundFile, SuiteFile } from "./found-files";

/** One or more inputs with a name, and the places of their outputs. */
export interface Case extends PlannedCase, Candidate {
  readonly masterOf: (name: string, output: Output) => Master;
  /** The masters that it may have. One that exists and gets no output is a mismatch. */
  readonly masters: readonly Master[];
  /** The received files that an earlier run may have left. */
  readonly received: readonly string[];
}

/** The cases that one file declares, and the way to run their inputs. */
export interface Suite {
  readonly kind: "suite";
  readonly file: SuiteFile;
  readonly runner: Runner;
  /** The cases that were asked for. */
  readonly cases: readonly Case[];
  readonly allCases: readonly Candidate[];
  /** The stored files that were asked for, and that belong to none of its cases. */
  readonly leftovers: readonly FoundFile[];
  /** Cases that it lists, and that are not there. */
  readonly missingCases?: readonly { readonly place: string; readonly name: string }[];
  /** How many of its cases may run at the same time. */
  readonly concurrency: number;

  run(version: Version, input: JsonInput): Promise<Outcome>;
  /** Runs many inputs, and keeps little of each. It may stop after one that hangs, and gives none if they cannot be run lean. */
  observe(version: Version, inputs: readonly SentInput[], options: ObserveOptions): Promise<Observation[]>;
  /** The same suite, running and printing as an earlier release did, or with none, as this one does. */
  readonly underRulesOf?: (release: Release | undefined) => Suite;
  /** Puts its scripts under this release's rules. Only a suite whose scripts are under earlier ones has this. */
  readonly upgrade?: (rewritten: ReadonlyMap<JsonInput, JsonInput>) => void;
  /** The same suite on another runner. */
  using(runner: Runner): Suite;
  /** An input as a report shows it. */
  show(input: JsonInput): JsonInput;
  /** `file` is the suite's own file in that version, if it has one. */
  counterpartIn(version: Version, file?: SuiteFile): Promise<Counterpart | Crash>;
  /** Ask this after the cases have run, and say if one of them crashed. */
  dependencies(version: Version, hasCrashed: boolean): Dependencies;
}

/** A suite that can run any input, and whose code can be traced and mutated. */
export interface SearchableSuite extends Suite {
  /** The cases that its file spells out, whether or not they were asked for. */
  readonly examples: readonly PlannedCase[];
  /** The suite's own generator of inputs, if it has one. */
  readonly generator?: InputSource;
  readonly settings: Settings;
  using(runner: Runner): SearchableSuite;
  /** The same suite, with some of its settings changed. */
  under(settings: Settings): SearchableSuite;
  /** For each mutant, finds the first of its candidates that gives something else. `version` has the switches. */
  tryMutants(
    version: Version,
    inputs: readonly TrialInput[],
    trials: readonly MutantTrial[],
    options: ObserveOptions,
  ): Promise<Killer[]>;
  /** The project's files that its inputs have loaded so far. */
  filesUnderTest(version: Version): string[];
  /** What loading its file enters, before any input runs. */
  traceOfLoading(version: Version): Promise<Trace>;
  /** The suite that a check of this version would open: this one if nothing differs, and none if it would crash. */
  reopenedOn(version: Version): Promise<SearchableSuite | undefined>;
  /** Stores more inputs, and returns the id of the case that runs them. */
  keep(inputs: readonly JsonInput[]): string;
}

/** A file that declares cases, and could not be opened. */
export interface BrokenSuite {
  readonly kind: "broken";
  readonly file: SuiteFile;
  readonly crash: Crash;
  /** Its stored files, which are all that is known of its cases. */
  readonly leftovers: readonly FoundFile[];
  readonly allCases: readonly Candidate[];
  readonly dependencies: () => Dependencies;
}

/** A suite as it is in another version. */
export interface Counterpart {
  readonly kind: "counterpart";
  /** Runs today's inputs there. */
  readonly suite: Suite;
  /** The cases that it had there, under the ids that they would have today. */
  readonly cases: readonly Candidate[];
  /** Files that it would take from today's tree. */
  readonly sharedFiles: readonly string[];
}

export interface Dependencies {
  /** The files that are known to have been loaded, wherever they lie. */
  readonly files: readonly string[];
  /** Whether a change to a file may alter the verdicts. */
  readonly include: (changed: string) => boolean;
}

export type InputSource = (origin: Origin, count: number) => Promise<JsonInput[]> | JsonInput[];

export function isSearchable(suite: Suite): suite is SearchableSuite {
  return suite.file.isSearchable;
}

/** The id of the case that has this input, or else the suite's. */
export function idOf(input: JsonInput, { cases, file }: Suite): string {
  return cases.find(({ inputs }) => inputs.includes(input))?.id ?? file.id;
}
