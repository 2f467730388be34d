import path from "node:path";
import { both, bothAtOnce, type Both, type SideName } from "../../core/both";
import { relativeName } from "../../core/paths";
import { readSource } from "../../run/loader/files";
import { Causes } from "../../search/causes";
import type { ChangedCode } from "../../search/changed-code";
import type { Side } from "../../search/observe";
import { withProbes } from "../../search/reach";
import { Targets, traceBoth } from "../../search/targets";
import { isFile } from "../../store/files";
import type { SearchableSuite } from "../../suites/suite";
import type { Comparison, Tracing } from "./comparison";

/** How many inputs that do not differ are enough to clear the changes that they run. */
const SAMPLE = 300;
const ENDINGS = ["", ".js", ".ts", ".json", "/index.js", "/index.ts"];

/** Sides are compared without probes, which could hide a difference. This runs the same inputs with them, for as long as that may tell more. */
export async function measureReach(
  { sideBySide, tally }: Comparison,
  sides: Both<Side<SearchableSuite>>,
  loaded: Both<readonly string[]>,
  changes?: ChangedCode,
): Promise<Tracing> {
  const isChanged = (side: SideName, file: string): boolean =>
    changes?.named(relativeName(changes.roots[side], file)) !== undefined;
  const files = both((side) => [
    ...new Set([
      ...loaded[side],
      ...loaded[side].flatMap(loadedOnDemandBy).filter((file) => isChanged(side, file)),
    ]),
  ]);
  const code = traceBoth(files);
  const probed = both((side) => ({ ...sides[side], version: withProbes(sides[side].version, code[side]) }));
  const onLoading = await bothAtOnce((side) => probed[side].suite.reachedOnLoading(probed[side].version));
  const targets = new Targets(changes?.among(files) ?? [], code, new Set(Object.values(onLoading).flat()));
  const [traced, causes] = [sideBySide.renewed(probed), new Causes(targets)];

  const inputs = tally.inputsThatAgree();
  const least = tally.differing.size > 0 && targets.all.length > 0 ? SAMPLE : 0;
  const isEnough = (count: number): boolean =>
    count >= least && targets.areAllReached && targets.hasCalledCode;
  for (
    let [from, size] = [0, 8];
    from < inputs.length && !isEnough(from) && files.after.length > 0;
    from += size, size *= 3
  )
    for (const trial of await traced.run(inputs.slice(from, from + size))) causes.noteSame(trial);
  return { code, traced, causes, breaksTypes: () => false };
}

/** Such a file may be loaded only by some call that is yet to be found. */
function loadedOnDemandBy(file: string): string[] {
  return [...readSource(file).matchAll(/\b(?:require|import)\(["'](\.[^"'\n]+)["']\)/g)].flatMap(
    ([, specifier = ""]) =>
      ENDINGS.map((ending) => path.resolve(path.dirname(file), specifier + ending)).find(isFile) ?? [],
  );
}
