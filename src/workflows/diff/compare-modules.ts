// A comparison that needs no cases: it calls modules' exports as `pin` would.
import { SIDE_NAMES, type Both, type SideName } from "../../core/both";
import { placesIn, rangeOf } from "../../core/code/syntax";
import { UserError } from "../../core/errors";
import { crash, type Crash } from "../../core/outputs";
import { readScript } from "../../core/script/read-script";
import { topicOf } from "../../core/script/script";
import type { ChangedCode } from "../../search/changed-code";
import { functionNameAt } from "../../search/knowledge/nodes";
import type { Use } from "../../search/knowledge/scenes";
import { compareSuite } from "./compare-suite";
import { withShareOfTime, type CompareOptions } from "./comparison";
import { merged, type Difference, type Findings } from "./findings";
import { hasLoaded, openModules, type ModuleComparison } from "./open-modules";

export type ByModule = ReadonlyMap<string, Partial<Findings>>;

const MIN_SCRIPTS = 1500;
const MIN_SECONDS = 5;

/**
 * Adds to what was found `earlier`. The runs and the time of two modules are shared `among` so many.
 * The application shares with none, since only it can show that the others still fit together.
 */
export async function compareModules(
  comparison: ModuleComparison,
  names: readonly string[],
  { earlier, among = names.length }: { earlier?: ByModule; among?: number } = {},
): Promise<ByModule> {
  const { changes, options, application } = comparison;
  const focus = changedFunctionsIn(changes);
  const found = new Map(earlier);
  for (const [at, id] of names.entries()) {
    const share = shareOf(options, id === application ? 1 : 2 / among);
    const timed = {
      ...comparison,
      unusable: unusableAmong(found),
      options: withShareOfTime({ ...share, focus }, names.length - at),
    };
    found.set(
      id,
      options.allowance?.isSpent
        ? { caveats: [{ id, kind: "no time" }] }
        : await compareModule(timed, changes.namesOf(id)),
    );
  }
  return found;
}

function shareOf(options: CompareOptions, share: number): CompareOptions {
  const { scripts: most = options.runs, maxSeconds: longest } = options;
  const scripts = Math.min(most, Math.max(MIN_SCRIPTS, Math.ceil(share * most)));
  const maxSeconds = longest && Math.min(longest, Math.max(MIN_SECONDS, share * longest));
  return { ...options, scripts, maxSeconds, runs: scripts };
}

/** No script can build an argument alike on both sides from a class that takes other parameters, so a spy stands in. */
function unusableAmong(found: ByModule): string[] {
  return [...found.values()].flatMap(({ exports = [] }) =>
    exports.flatMap(({ name, change }) => (change === "parameters" ? name : [])),
  );
}

/** With a `member`, only that export is driven. */
export async function compareModule(
  comparison: ModuleComparison,
  names: Both<string>,
  member?: string,
): Promise<Partial<Findings>> {
  const id = names.after;
  try {
    const { opened, caveats, uses } = await openModules(comparison, names, member);
    if (hasLoaded(opened)) {
      const findings = await compareSuite(opened.after.suite, opened, comparison.options, comparison.changes);
      const differences = findings.differences.map((each) => ({ ...each, id: ownerOf(each, uses) }));
      return withoutNoise(id, merged([{ caveats }, { ...findings, differences }]));
    }
    const failed = SIDE_NAMES.filter((side) => "reason" in opened[side]);
    return {
      problems: [
        { id, side: failed[1] ? undefined : failed[0], crash: opened[failed.at(-1) as SideName] as Crash },
      ],
    };
  } catch (error) {
    if (error instanceof UserError) return { problems: [{ id, crash: crash(error.message) }] };
    throw error;
  }
}

/** A script may have shrunk until it calls only what another module was to lend it. */
function ownerOf({ id, input }: Difference, uses: readonly Use[]): string {
  const [lent, script] = [uses.map(({ name }) => name), readScript(JSON.parse(input))];
  const isAllLent = topicOf(script, lent) === topicOf([]);
  return (isAllLent && uses.find((use) => !use.package && use.name === topicOf(script))?.file) || id;
}

export function changedFunctionsIn({ files }: ChangedCode): string[] {
  const names = files.flatMap(({ code: { after }, nodes }) => {
    const changed = new Set(nodes);
    const places = after ? placesIn(after.program) : [];
    const starts = places.flatMap(({ node }) => (changed.has(node) ? rangeOf(node).start : []));
    return places
      .filter(
        ({ node }) =>
          "params" in node && starts.some((at) => rangeOf(node).start <= at && at < rangeOf(node).end),
      )
      .flatMap((place) => functionNameAt(place) ?? []);
  });
  return [...new Set(names)].filter(({ length }) => length > 2);
}

/** Nobody asked for these inputs, so one whose output varies by itself is no failure. */
function withoutNoise(id: string, findings: Findings): Findings {
  const differences = findings.differences.map((each) => ({ ...each, home: "pin" as const }));
  const counts = differences.length === 0 ? { inputsDiffering: 0, distinctDiffering: 0 } : {};
  const noise = findings.unstable.map(({ input }) => ({ id, rule: "varying" as const, what: [input] }));
  return {
    ...findings,
    ...counts,
    differences,
    unstable: [],
    overlooked: [...findings.overlooked, ...noise],
  };
}
