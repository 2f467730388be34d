import type { Pieces } from "./pieces";

export type Format = "text" | "json" | "svg";

/** A flag of one engine. A flag with a `placeholder` takes a number; any other is a switch. */
interface KataFlag {
  readonly name: string;
  readonly placeholder?: string;
  /** It takes several numbers, with commas between them. */
  readonly isList?: boolean;
  readonly help: string;
}

export interface KataRequest<Rules extends string> {
  /** The text of the input file; the built-in example runs without one. */
  readonly source?: string;
  readonly rules: Rules;
  readonly format: Format;
  readonly numbers: Readonly<Partial<Record<string, number>>>;
  readonly lists?: Readonly<Partial<Record<string, number[]>>>;
  readonly switches: ReadonlySet<string>;
}

/** What `assay kata` needs to know about an engine. */
export interface Kata<Rules extends string = string> {
  readonly summary: string;
  /** The first is the default. */
  readonly ruleSets: readonly [Rules, ...Rules[]];
  readonly flags: readonly KataFlag[];
  readonly readsFile: boolean;
  /** Returns the output, or throws an `InputError` before the first piece of it. */
  run(request: KataRequest<Rules>): string | Pieces;
}
