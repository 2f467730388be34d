import {
  entriesFor,
  entriesIn,
  matchesWildcard,
  numberIn,
  valuesOf,
  type Config,
  type Section,
} from "./config";
import { withoutRunDependent, withUnorderedSorted } from "./apply-rules";
import { parseRule, type Rule, type TestPaths } from "./rule";
import { forgiven } from "./tolerance";

/** What a config says to overlook in a test's results. A result is named by its stem, such as `stdout`. */
export class OutputFilters {
  /** Refuses a bad filter at once, even one for a result that never comes. */
  constructor(
    private readonly config: Config,
    private readonly paths: TestPaths,
  ) {
    for (const section of ["run_dependent_text", "unordered_text"] as const) {
      for (const entry of entriesIn(config, section)) parseRule(entry, paths);
    }
    for (const section of ["floating_point_tolerance", "relative_float_tolerance"] as const) {
      entriesIn(config, section).forEach(numberIn);
    }
  }

  lists(key: "discard_file" | "binary_file", stem: string): boolean {
    return valuesOf(this.config, key).some(({ value }) => matchesWildcard(stem, value));
  }

  /** The two texts as they are to be compared. Both have Unix line ends. */
  apply(stem: string, expected: string, received: string): [expected: string, received: string] {
    const varying = this.rules("run_dependent_text", stem);
    const unordered = this.rules("unordered_text", stem);
    const filtered = (text: string): string =>
      withUnorderedSorted(withoutRunDependent(text, varying), unordered);
    const wanted = filtered(expected);
    const tolerance = {
      absolute: this.number("floating_point_tolerance", stem),
      relative: this.number("relative_float_tolerance", stem),
    };
    return [wanted, forgiven(wanted, filtered(received), tolerance)];
  }

  private rules(section: Section, stem: string): Rule[] {
    const distinct = new Map(entriesFor(this.config, section, stem).map((entry) => [entry.value, entry]));
    return Array.from(distinct.values(), (entry) => parseRule(entry, this.paths));
  }

  private number(section: Section, stem: string): number {
    const entries = entriesFor(this.config, section, stem);
    const entry = entries.findLast(({ key }) => key !== "default") ?? entries.at(-1);
    return entry === undefined ? 0 : numberIn(entry);
  }
}
