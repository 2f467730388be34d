import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { messageOf, UserError } from "../../core/errors";
import { addToGroup } from "../../core/group-by";
import { MAX_OUTPUT_BYTES, OUTPUT_TOO_LARGE } from "../../core/limits";
import { execute } from "../../run/process/execute";
import { temporaryFolder } from "../../run/process/temporary-folder";
import type { Invocation } from "./invocation";
import { entriesFor, entriesIn, wildcardsIn, type Config } from "./syntax/config";
import { refuse, type Entry } from "./syntax/setting";

/** Call this before a test runs. What it returns then gathers the files that the test has written, by stem. */
export function collatorFor(
  { config, env, app }: Invocation,
  sandbox: string,
  timeoutMs: number,
): () => Promise<Map<string, Buffer>> {
  const entries = collationsIn(config);
  const sourcesOf = ({ value }: Entry): string[] => {
    const literal = path.resolve(sandbox, value);
    if (fs.existsSync(literal)) return fs.statSync(literal).isFile() ? [literal] : [];
    const options = {
      cwd: sandbox,
      absolute: true,
      expandDirectories: false,
      braceExpansion: false,
      extglob: false,
      globstar: false,
    };
    const found = globSync(value, options).map((file) => path.resolve(file));
    return found.filter((file) => value !== "*" || path.basename(file).split(".")[1] !== app).sort();
  };
  const stateOf = (file: string): string => `${file} ${fs.statSync(file, { bigint: true }).mtimeNs}`;
  const untouched = new Set(entries.flatMap(sourcesOf).map(stateOf));

  return async () => {
    const sources = new Map<string, string[]>();
    for (const entry of entries)
      for (const file of sourcesOf(entry))
        if (!untouched.has(stateOf(file)))
          addToGroup(sources, stemFor(entry, path.relative(sandbox, file)), file);
    const results = new Map<string, Buffer>();
    for (const [stem, files] of sources) {
      const scripts = entriesFor(config, "collate_script", stem);
      const bytes =
        scripts.length === 0
          ? readResult(files[0] as string)
          : await throughScripts(scripts, files, { cwd: sandbox, env, timeoutMs });
      if (bytes !== undefined) results.set(stem, bytes);
    }
    return results;
  };
}

export function readResult(file: string): Buffer {
  if (fs.statSync(file).size > MAX_OUTPUT_BYTES) throw new UserError(OUTPUT_TOO_LARGE);
  return fs.readFileSync(file);
}

export function collationsIn(config: Config): Entry[] {
  return entriesIn(config, "collate_file").map((entry) => {
    const isCoreDump = entry.key === "stacktrace" && entry.value.startsWith("core");
    if (isCoreDump && entriesFor(config, "collate_script", entry.key).length === 0)
      refuse(entry, '"interpretcore" is not supported: name a collate_script for core files');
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

/** The first script is given the files, and each later one the output of the last. Silence means that there is no result. */
async function throughScripts(
  scripts: readonly Entry[],
  files: readonly string[],
  options: Parameters<typeof execute>[2],
): Promise<Buffer | undefined> {
  const folder = temporaryFolder();
  const stdinFile = path.join(folder.path, "input");
  fs.writeFileSync(stdinFile, "");
  try {
    for (const [index, script] of scripts.entries()) {
      const [program = "", ...words] = script.value.split(/\s+/);
      const { stdout, stderr, exceeded } = await execute(
        program,
        index === 0 ? [...words, ...files] : words,
        { ...options, stdinFile },
      ).catch((error: unknown) => refuse(script, `${program} could not be started: ${messageOf(error)}`));
      if (exceeded) refuse(script, `${program} went over the limit on ${exceeded}`);
      fs.writeFileSync(stdinFile, Buffer.concat([stdout, stderr]));
      if (index < scripts.length - 1) continue;
      return stdout.length + stderr.length === 0 && files.some((file) => fs.statSync(file).size > 0)
        ? undefined
        : stdout;
    }
    return undefined;
  } finally {
    folder.remove();
  }
}

/** `data*:out*.csv` stores `out1.csv` as `data1`. Wildcards in the file's name are used before those in its folders. */
function stemFor({ key, value }: Entry, file: string): string {
  const names = file.split(path.sep).reverse();
  const parts = value
    .split(/[\\/]/)
    .reverse()
    .flatMap((pattern, index) => wildcardsIn(names[index] ?? "", pattern) ?? [])
    .filter(Boolean);
  return key.replaceAll("*", () => parts.shift() ?? "WILDCARD").replaceAll(".", "_");
}
