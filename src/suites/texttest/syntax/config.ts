import { ALIASES, isIgnored, KEYS, SECTIONS } from "./keys";
import { entryOf, refuse, type Entry, type Setting } from "./setting";

type Key = (typeof KEYS)[number];
export type Section = (typeof SECTIONS)[number];

/** In these, a space after the colon is part of the value. */
const HOLDS_PATTERNS = /^(?:run_dependent_text|unordered_text|discard_file_text|floating_point_split)$/;

/** A config file's entries in order. Within a section, an entry's key is the result that it concerns. */
export type Config = readonly (Entry & { readonly section?: string })[];

/** `importFile` gives the entries of a file that this one imports, after those that have come so far. */
export function parseConfig(
  lines: readonly Setting[],
  importFile: (name: Setting, before: Config) => Config,
): Config {
  const config: Config[number][] = [];
  let section: string | undefined;
  for (const line of lines) {
    const heading = /^\[(.*)\]$/.exec(line.value)?.[1]?.trim();
    if (heading !== undefined) {
      section = heading === "end" ? undefined : (ALIASES.get(heading) ?? heading);
      if (section !== undefined && !isOneOf(SECTIONS, section)) requireIgnored(section, line);
      continue;
    }
    const entry = entryOf(line);
    const key = ALIASES.get(entry.key) ?? entry.key;
    const value = HOLDS_PATTERNS.test(section ?? key)
      ? line.value.slice(line.value.indexOf(":") + 1)
      : entry.value;
    if (key === "import_config_file") config.push(...importFile(entry, config));
    else if (section !== undefined) config.push({ ...entry, value, section });
    else if (isOneOf(SECTIONS, key)) config.push({ ...entry, value, section: key, key: "default" });
    else if (isOneOf(KEYS, key)) config.push({ ...entry, key });
    else requireIgnored(key, line, value);
  }
  return config;
}

/** A scalar is the last of these. */
export function valuesOf(config: Config, key: Key): Entry[] {
  return afterClearing(
    config.filter((entry) => entry.section === undefined && entry.key === key),
    /_path|_file$/.test(key),
  );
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

/** The last value of the first key that fits a result, or else of `default`. */
export function scalarFor(config: Config, section: Section, stem: string): Entry | undefined {
  const entries = config.filter((entry) => entry.section === section);
  const key = entries.find((entry) => matchesWildcard(stem, entry.key))?.key ?? "default";
  return entries.findLast((entry) => entry.key === key);
}

export function matchesWildcard(name: string, pattern: string): boolean {
  return wildcardsIn(name, pattern) !== undefined;
}

/** What each run of `*`, `?` and `[…]` in the pattern stands for in the name, if it matches. */
export function wildcardsIn(name: string, pattern: string): string[] | undefined {
  const wildcard = (mark: string): string =>
    mark === "*"
      ? ".*"
      : mark === "?"
        ? "."
        : mark.replaceAll("\\", "\\\\").replace("[^", "[\\^").replace("[!", "[^");
  const source = pattern.replace(/((?:[*?]|\[[^\]]+\])+)|\W/g, (mark, run?: string) =>
    run ? `(${run.replace(/[*?]|\[[^\]]+\]/g, wildcard)})` : `\\${mark}`,
  );
  return new RegExp(`^${source}$`).exec(name)?.slice(1);
}

export function numberIn(setting: Setting): number {
  const number = setting.value === "" ? NaN : Number(setting.value);
  return Number.isFinite(number) && number >= 0
    ? number
    : refuse(setting, `"${setting.value}" is not a number from 0 up`);
}

function afterClearing(entries: readonly Entry[], isList = true): Entry[] {
  return entries.reduce<Entry[]>((kept, entry) => {
    const cleared = /^\{CLEAR (.*)\}$/.exec(entry.value)?.[1];
    const isRepeat = kept.some(({ key, value }) => key === entry.key && value === entry.value);
    if (cleared === undefined) return isRepeat && isList ? kept : [...kept, entry];
    return kept.filter(({ key, value }) => key !== entry.key || (cleared !== "LIST" && value !== cleared));
  }, []);
}

function requireIgnored(key: string, line: Setting, value?: string): void {
  if (!isIgnored(key, value))
    refuse(line, `"${key}" is not supported, and ignoring it might change the results`);
}

function isOneOf(names: readonly string[], name: string): boolean {
  return names.includes(name);
}
