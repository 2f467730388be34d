import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { UserError } from "../../core/errors";
import { MAX_OUTPUT_BYTES, OUTPUT_TOO_LARGE } from "../../core/limits";
import { entriesIn, wildcardsIn, type Config } from "./syntax/config";
import { refuse, type Entry } from "./syntax/setting";

/** Call this before a test runs. What it returns then gathers the files that the test has written, by stem. */
export function collatorFor(config: Config, sandbox: string): () => Map<string, Buffer> {
  const entries = collationsIn(config);
  const sourcesOf = ({ value }: Entry): string[] => {
    const literal = path.resolve(sandbox, value);
    if (fs.existsSync(literal)) return fs.statSync(literal).isFile() ? [literal] : [];
    return globSync(value, {
      cwd: sandbox,
      absolute: true,
      expandDirectories: false,
      followSymbolicLinks: false,
    }).sort();
  };
  const stateOf = (file: string): string => `${file} ${fs.statSync(file, { bigint: true }).mtimeNs}`;
  const untouched = new Set(entries.flatMap(sourcesOf).map(stateOf));

  return () => {
    const results = new Map<string, Buffer>();
    for (const entry of entries) {
      for (const file of sourcesOf(entry).filter((each) => !untouched.has(stateOf(each)))) {
        if (fs.statSync(file).size > MAX_OUTPUT_BYTES) throw new UserError(OUTPUT_TOO_LARGE);
        if (!results.has(stemFor(entry, file))) results.set(stemFor(entry, file), fs.readFileSync(file));
      }
    }
    return results;
  };
}

export function collationsIn(config: Config): Entry[] {
  return entriesIn(config, "collate_file").map((entry) => {
    const isUnfit = /[./\\]/.test(entry.key) || isDefinition(entry.key) || entry.value === "";
    return isUnfit
      ? refuse(
          entry,
          `"${entry.key}:${entry.value}" must be a result's name, with no dot or slash, and a file`,
        )
      : entry;
  });
}

/** Whether `<stem>.<app>` defines a test, as against holding one of its results. */
export function isDefinition(stem: string): boolean {
  return /^(?:config|testsuite|environment|(?:interpreter_)?options|stdin|input|knownbugs)$/.test(stem);
}

/** `data*:out*.csv` stores `out1.csv` as `data1`. */
function stemFor({ key, value }: Entry, file: string): string {
  const name = path.basename(file);
  const parts = wildcardsIn(name, path.basename(value)) ?? [name];
  return key.replace(/\*+|\?/g, () => parts.shift() ?? "").replaceAll(".", "_");
}
