// All that a search needs to know of a kind of input. There are JSON values, scripts of calls, and the project's own tests.
import type { Node } from "@babel/types";
import type { Both } from "../../core/both";
import type { Offer } from "../../core/clues";
import type { SteeredCode } from "../../core/code/branches";
import type { JsonInput } from "../../core/json-input";
import type { InputSource, SearchableSuite } from "../../suites/suite";
import type { Chance } from "../chance";
import type { GeneratedInput } from "../inputs";
import type { Budget } from "../policies/budget";
import type { Simpler } from "../policies/shrinking";
import type { Find, ObservedInput, Side } from "../side";
import type { ExportChange } from "../surface";

export interface InputKind {
  /** Where an input of this kind is kept. */
  readonly home: "examples" | "scripts" | "test";
  /** Gives inputs without regard to what the code does with them. */
  readonly source?: InputSource;
  /** A suite with a generator of its own has none, since no other input may be valid. */
  readonly openSpace?: OpenSpace;
  readonly simpler: Simpler;
}

/** What a search of scripts is told beside its code. */
export interface Subject {
  /** The module that the scripts call, whose uses in the project are to be learned from. */
  readonly module?: string;
  /** Its uses that name one of these come first, and more of them are taken. */
  readonly focus?: readonly string[];
  /** A recorded script that only loads the module. */
  readonly loading?: JsonInput;
  /** The only exports and methods that matter. */
  readonly only?: readonly string[];
}

/** An export or a method, as a reader knows it, and as a run that called it with success names it. */
export interface Target {
  readonly name: string;
  readonly mark: string;
  readonly isRoute?: boolean;
}

export type RunInFull = (inputs: readonly GeneratedInput[]) => Promise<Find[]>;

/** What the first scripts have shown. */
export interface Opened {
  /** Worth keeping whatever they reach: the calls that a caller would make first, and the habits around them. */
  readonly typical: readonly Find[];
  readonly habits: readonly Find[];
  readonly working: readonly Find[];
  /** How a typical call ended, such as `threw TypeError`, by its target's name. */
  readonly failures: ReadonlyMap<string, string>;
}

export type OpenSpace = (
  setting: Subject & {
    readonly sides: Both<Side<SearchableSuite>>;
    readonly steered: readonly SteeredCode[];
    readonly chance: Chance;
    readonly changed: readonly Node[];
  },
) => Promise<Space> | Space;

/** The inputs that could be made up for a suite. */
export interface Space {
  readonly seeds: readonly GeneratedInput[];
  /** Without it, they all run, however late it is. */
  readonly budgetOfSeeds?: Budget;
  /** An input whose output is longer is not kept. */
  readonly maxSize: number;
  fresh(): GeneratedInput | undefined;
  /** Takes note of an input worth keeping, and gives the way to vary it. */
  learn(find: ObservedInput & Required<Pick<ObservedInput, "clues">>): () => GeneratedInput | undefined;
  /** It learns from a lean run, which spares a full one. */
  readonly needsNoClues?: boolean;

  /** Only scripts have the rest. */
  readonly stepsOfLoading?: number;
  readonly targets?: readonly Target[];
  readonly open?: (run: RunInFull) => Promise<Opened>;
  /** Whether no spy stood in for data, or for a promise. */
  readonly isAnswered?: (observed: ObservedInput) => boolean;
  /** Makes a script that is to be kept easier to read, where `simpler` only makes it smaller. */
  readonly plainer?: Simpler;
  /** The same script with its last step taken again. */
  readonly twice?: (input: GeneratedInput) => GeneratedInput;
  /** What both sides offer alike, and what they do not. */
  readonly sharedMembers?: (offers: Both<Offer>) => Offer;
  readonly exportChanges?: () => ExportChange[];
  /** Whether an input calls something with an argument outside the types of both sides. */
  readonly breaksTypes?: (input: JsonInput) => boolean;
  /** Whether it holds a kind of value, such as `NaN` or a Set, that the code never speaks of. */
  readonly isExotic?: (input: JsonInput) => boolean;
}
