// All that a search needs to know of a kind of input. There are two: JSON values, and scripts of calls.
import type { Node } from "@babel/types";
import type { Both } from "../../core/both";
import type { Offer } from "../../core/clues";
import type { SteeredCode } from "../../core/code/branches";
import type { JsonInput } from "../../core/json-input";
import type { InputSource, SearchableSuite } from "../../suites/suite";
import type { Chance } from "../chance";
import type { GeneratedInput } from "../inputs";
import type { Simpler } from "../policies/shrinking";
import type { ObservedInput, Side } from "../side";
import type { ExportChange } from "../surface";

export interface InputKind {
  /** Where an input of this kind is kept. */
  readonly home: "examples" | "scripts";
  /** Gives inputs without regard to what the code does with them. */
  readonly source?: InputSource;
  /** A suite with a generator of its own has none, since no other input may be valid. */
  readonly openSpace?: OpenSpace;
  readonly simpler: Simpler;
}

export type OpenSpace = (setting: {
  readonly sides: Both<Side<SearchableSuite>>;
  readonly steered: readonly SteeredCode[];
  readonly chance: Chance;
  readonly changed: readonly Node[];
  readonly loading?: JsonInput;
}) => Promise<Space> | Space;

/** The inputs that could be made up for a suite. */
export interface Space {
  readonly seeds: readonly GeneratedInput[];
  /** An input whose output is longer is not kept. */
  readonly maxSize: number;
  fresh(): GeneratedInput | undefined;
  /** Takes note of an input worth keeping, and gives the way to vary it. */
  learn(find: ObservedInput & Required<Pick<ObservedInput, "clues">>): () => GeneratedInput | undefined;

  /** Only scripts have the rest. */
  readonly stepsOfLoading?: number;
  /** The exports that a script can call, as it spells them. */
  readonly callables?: readonly string[];
  /** What both sides offer alike, and what they do not. */
  readonly sharedMembers?: (offers: Both<Offer>) => Offer;
  readonly exportChanges?: () => ExportChange[];
  /** Whether an input calls something with an argument outside its declared types. */
  readonly breaksTypes?: (input: JsonInput) => boolean;
}
