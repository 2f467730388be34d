import { applyEdits } from "../../core/code/edits";
import { probesFor, regionsOf, type TracedCode } from "../../core/code/regions";
import { parseCode } from "../../core/code/syntax";
import { isInstalled } from "../../run/resolve";
import { isFile } from "../../store/files";
import type { Runner, Substitutes } from "../../run/runner";
import { readSource } from "../../run/sources";

/** The project's files that a cases file has loaded so far. */
export async function filesUnderTest(runner: Runner, casesFile: string): Promise<string[]> {
  const imported = (await runner.importsOf(casesFile)) ?? [];
  return imported.filter((file) => file !== casesFile && !isInstalled(file) && isFile(file)).sort();
}

/** Parses files, and numbers their regions in one sequence. */
export function traceFiles(files: readonly string[]): TracedCode[] {
  let nextId = 0;
  return files.flatMap((file) => {
    const code = parseCode(file, readSource(file));
    if (code === undefined) return [];
    const regions = regionsOf(code, nextId);
    nextId += regions.length;
    return [{ ...code, regions }];
  });
}

export function withProbes(files: readonly TracedCode[]): Substitutes {
  return new Map(files.map(({ file, source, regions }) => [file, applyEdits(source, probesFor(regions))]));
}
