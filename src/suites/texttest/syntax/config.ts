import { entryOf, refuse, type Entry, type Setting } from "./setting";

const SCALARS = ["executable", "interpreter", "filename_convention_scheme", "kill_timeout"] as const;
const LISTS = ["copy_test_path", "link_test_path", "discard_file", "binary_file"] as const;
const SECTIONS = [
  "run_dependent_text",
  "unordered_text",
  "collate_file",
  "floating_point_tolerance",
  "relative_float_tolerance",
] as const;
const ALIASES = new Map([
  ["binary", "executable"],
  ["scrubbers", "run_dependent_text"],
]);

const ONLY_FOR_DISPLAY = new RegExp(
  `^(?:${[
    "full_name|log_file|default_interface|home_operating_system|auto_sort_test_suites|sort_test_suites_recursively",
    "(?:view|diff|follow|text_diff)_program\\w*|follow_file_by_default|view_file_on_remote_machine|max_file_size",
    "lines_of_\\w+|max_width_text_difference|failure_(?:severity|display_priority)|file_split_pattern",
    "\\w+_colou?rs|window_size|test_tree_\\w+|static_collapse_suites|query_kill_processes|suppress_stderr_popup",
    "(?:gui|hide|show|batch|smtp|historical_report|bug_system|queue_system)_\\w+",
  ].join("|")})$`,
);
/** Settings that switch off, or leave alone, something that we do not do. */
const HARMLESS =
  /^(?:create_catalogues:false|use_case_record_mode:disabled|config_module:(?:default|queuesystem))$/;

type Key = (typeof SCALARS)[number] | (typeof LISTS)[number];
export type Section = (typeof SECTIONS)[number];

/** A config file's entries in order. Within a section, an entry's key is the result that it concerns. */
export type Config = readonly (Entry & { readonly section?: string })[];

/** `importFile` gives the entries of a file that this one imports. */
export function parseConfig(lines: readonly Setting[], importFile: (name: Setting) => Config): Config {
  let section: string | undefined;
  return lines.flatMap((line): Config => {
    const heading = /^\[(.*)\]$/.exec(line.value)?.[1]?.trim();
    if (heading !== undefined) {
      section = heading === "end" ? undefined : (ALIASES.get(heading) ?? heading);
      if (section !== undefined && !isOneOf(SECTIONS, section)) requireOnlyForDisplay(section, line);
      return [];
    }
    const entry = entryOf(line);
    if (section !== undefined) return [{ ...entry, section }];
    const key = ALIASES.get(entry.key) ?? entry.key;
    if (key === "import_config_file") return importFile(entry);
    if (isOneOf(SECTIONS, key)) return [{ ...entry, section: key, key: "default" }];
    if (!isOneOf([...SCALARS, ...LISTS], key) && !HARMLESS.test(`${key}:${entry.value}`))
      requireOnlyForDisplay(key, line);
    return [{ ...entry, key }];
  });
}

/** A scalar is the last of these. */
export function valuesOf(config: Config, key: Key): Entry[] {
  return afterClearing(config.filter((entry) => entry.section === undefined && entry.key === key));
}

export function entriesIn(config: Config, section: Section): Entry[] {
  return afterClearing(config.filter((entry) => entry.section === section));
}

/** A section's entries for one result, then its defaults. */
export function entriesFor(config: Config, section: Section, stem: string): Entry[] {
  const entries = entriesIn(config, section);
  return [
    ...entries.filter(({ key }) => matchesWildcard(stem, key)),
    ...entries.filter(({ key }) => key === "default"),
  ];
}

export function matchesWildcard(name: string, pattern: string): boolean {
  return wildcardsIn(name, pattern) !== undefined;
}

/** What each `*` and `?` of the pattern stands for in the name, if it matches. */
export function wildcardsIn(name: string, pattern: string): string[] | undefined {
  const source = pattern.replace(/\*+|\W/g, (mark) =>
    mark.startsWith("*") ? "(.*)" : mark === "?" ? "(.)" : `\\${mark}`,
  );
  return new RegExp(`^${source}$`).exec(name)?.slice(1);
}

export function numberIn(setting: Setting): number {
  const number = setting.value === "" ? NaN : Number(setting.value);
  return Number.isFinite(number) && number >= 0
    ? number
    : refuse(setting, `"${setting.value}" is not a number from 0 up`);
}

function afterClearing(entries: readonly Entry[]): Entry[] {
  return entries.reduce<Entry[]>((kept, entry) => {
    const cleared = /^\{CLEAR (.*)\}$/.exec(entry.value)?.[1];
    if (cleared === undefined) return [...kept, entry];
    return kept.filter(({ key, value }) => key !== entry.key || (cleared !== "LIST" && value !== cleared));
  }, []);
}

function requireOnlyForDisplay(key: string, line: Setting): void {
  if (!ONLY_FOR_DISPLAY.test(key))
    refuse(line, `"${key}" is not supported, and ignoring it might change the results`);
}

function isOneOf(names: readonly string[], name: string): boolean {
  return names.includes(name);
}
