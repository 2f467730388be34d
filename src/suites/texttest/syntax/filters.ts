import { splitLines } from "../../../core/diff/line-diff";
import {
  entriesFor,
  entriesIn,
  matchesWildcard,
  numberIn,
  scalarFor,
  valuesOf,
  type Config,
  type Section,
} from "./config";
import { withoutRunDependent, withUnorderedSorted } from "./apply-rules";
import { patternOf } from "./pattern";
import { parseRule, type Rule, type TestPaths } from "./rule";
import { forgiven } from "./tolerance";

/** What a config says to overlook in a test's results. A result is named by its stem, such as `stdout`. */
export class OutputFilters {
  constructor(
    private readonly config: Config,
    private readonly paths: TestPaths,
  ) {}

  isBinary(stem: string): boolean {
    return valuesOf(this.config, "binary_file").some(({ value }) => matchesWildcard(stem, value));
  }

  isDiscarded(stem: string, bytes: Buffer): boolean {
    const patterns = entriesFor(this.config, "discard_file_text", stem).map(
      ({ value }) => patternOf(value, true).regex,
    );
    const lines = patterns.length === 0 ? [] : splitLines(bytes.toString());
    const isListed = valuesOf(this.config, "discard_file").some(({ value }) => value === stem);
    return isListed || lines.some((line) => patterns.some((pattern) => line.search(pattern) >= 0));
  }

  /** The two texts as they are to be compared. Both have Unix line ends. */
  apply(stem: string, expected: string, received: string): [expected: string, received: string] {
    const varying = this.rules("run_dependent_text", stem);
    const unordered = this.rules("unordered_text", stem);
    // Python, in which TextTest's filters are written, ends a line at a lone CR too.
    const inLines = (text: string): string =>
      varying.length + unordered.length > 0 ? text.replaceAll("\r", "\n") : text;
    const filtered = (text: string): string =>
      withUnorderedSorted(withoutRunDependent(inLines(text), varying), unordered);
    const wanted = filtered(expected);
    const tolerance = {
      absolute: this.number("floating_point_tolerance", stem),
      relative: this.number("relative_float_tolerance", stem),
      separator: scalarFor(this.config, "floating_point_split", stem)?.value,
    };
    return [wanted, forgiven(wanted, filtered(received), tolerance)];
  }

  private rules(section: Section, stem: string): Rule[] {
    const distinct = new Map(entriesFor(this.config, section, stem).map((entry) => [entry.value, entry]));
    return Array.from(distinct.values(), (entry) => parseRule(entry, this.paths));
  }

  private number(section: Section, stem: string): number {
    const entry = scalarFor(this.config, section, stem);
    return entry === undefined ? 0 : numberIn(entry);
  }
}

/** Refuses a bad filter, even one for a result that never comes. */
export function requireValidFilters(config: Config, paths: TestPaths): void {
  for (const section of ["run_dependent_text", "unordered_text"] as const) {
    for (const entry of entriesIn(config, section)) parseRule(entry, paths);
  }
  for (const section of ["floating_point_tolerance", "relative_float_tolerance"] as const) {
    entriesIn(config, section).forEach(numberIn);
  }
}
