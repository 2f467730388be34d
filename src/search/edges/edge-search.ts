// All that the search of an edge knows of a service, a screen or a program.
import type { Clues } from "../../core/clues";
import type { Code } from "../../core/code/syntax";
import type { Settings } from "../../core/plan";
import type { Script } from "../../core/script/script";
import type { Tree } from "../../run/versions/tree";
import type { Chance, Option } from "../chance";
import type { Offered } from "../kinds/callees";
import type { Target } from "../kinds/input-kind";
import type { Knowledge } from "../knowledge";
import type { Find } from "../side";
import type { Answers } from "./answers";
import type { Data } from "./data";

export interface EdgeSearch {
  readonly targets: readonly Target[];
  open(tried: Trying): Promise<Beginnings>;
  /** Hears what a script has shown, though the search may never have been opened. */
  notice?(clues: Clues): void;
  /** Its own ways to vary a script that has run. */
  variations(script: Script, clues: Clues): Option<Script>[];
}

export interface Beginnings {
  readonly typical: readonly Tried[];
  /** Worth keeping whatever they reach. */
  readonly habits: readonly Tried[];
  /** By the target's name. */
  readonly failures: ReadonlyMap<string, string>;
}

export interface Tried extends Find {
  readonly script: Script;
}

/** Runs scripts, each with replies for all that it asks. Gives nothing in the place of one that crashed. */
export type Trying = (scripts: readonly Script[]) => Promise<(Tried | undefined)[]>;

export interface Workshop {
  readonly chance: Chance;
  readonly knowledge: Knowledge;
  readonly data: Data;
  readonly answers: Answers;
  readonly code: readonly Code[];
  readonly tree: Tree;
  readonly settings: Settings;
  readonly module?: string;
  readonly offered: Offered;
  /** The only targets that matter. */
  readonly only?: readonly string[];
}

/** The first of each that gave something else than those before it, and than the `known`. */
export function distinctAmong(all: readonly (Tried | undefined)[], known: readonly Tried[] = []): Tried[] {
  const seen = new Set(known.map(({ digest }) => digest));
  return all.filter((each): each is Tried => each !== undefined && seen.size < seen.add(each.digest).size);
}
