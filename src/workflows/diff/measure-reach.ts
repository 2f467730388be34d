import { both, bothAtOnce, type Both } from "../../core/both";
import { relativeName } from "../../core/paths";
import { Sources } from "../../run/loader/sources";
import type { ChangedCode } from "../../search/changed-code";
import { Causes } from "../../search/policies/causes";
import { Freshness } from "../../search/policies/freshness";
import { withProbes } from "../../search/reach";
import type { Side } from "../../search/side";
import type { TracedSide } from "../../search/start-session";
import { Targets, traceBoth } from "../../search/targets";
import type { SearchableSuite } from "../../suites/suite";
import type { Comparison, Tracing } from "./comparison";

/** How many inputs that do not differ are enough to clear the changes that they run. */
const SAMPLE = 300;

/** Each side with what it has loaded, and with the changed files that some call, yet to be found, may load. */
export function tracedSides(
  sides: Both<Side<SearchableSuite>>,
  loaded: Both<readonly string[]>,
  changes?: ChangedCode,
): Both<TracedSide> {
  const code = traceBoth(
    both((side) => {
      const sources = new Sources(sides[side].version.tree);
      const imported = changes ? loaded[side].flatMap((file) => sources.importedBy(file)) : [];
      const changed = imported.filter(
        (file) => changes?.named(relativeName(changes.roots[side], file))?.code[side],
      );
      return [...new Set([...loaded[side], ...changed])];
    }),
    changes?.rewritten,
  );
  return both((side) => ({ ...sides[side], code: code[side] }));
}

/** Sides are compared without probes, which could hide a difference. This runs the same inputs with them, for as long as that may tell more. */
export async function measureReach(
  { sides, tally }: Comparison,
  each: Both<TracedSide>,
  changes?: ChangedCode,
): Promise<Tracing> {
  const code = both((side) => each[side].code);
  const probed = both((side) => ({ ...each[side], version: withProbes(each[side].version, code[side]) }));
  const onLoading = await bothAtOnce((side) => probed[side].suite.traceOfLoading(probed[side].version));
  const changed = changes?.among(both((side) => code[side].map(({ file }) => file))) ?? [];
  const targets = new Targets(
    changed,
    code,
    new Set(Object.values(onLoading).flatMap(({ reached }) => reached)),
  );
  const [traced, causes] = [sides.renewed(probed, new Freshness()), new Causes(targets, code)];

  const inputs = code.after.length > 0 ? tally.inputsThatAgree() : [];
  const least = tally.differing.size > 0 && targets.all.length > 0 ? SAMPLE : 0;
  const isEnough = (count: number): boolean =>
    count >= least && targets.areAllReached && targets.hasCalledCode;
  for (let [from, size] = [0, 12]; from < inputs.length && !isEnough(from); from += size, size *= 5)
    for (const trial of await traced.glance(inputs.slice(from, from + size))) causes.noteSame(trial);
  return { traced, causes };
}
