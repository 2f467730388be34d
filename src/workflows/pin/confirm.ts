// The last look at the scripts that a search has chosen.
import { groupBy } from "../../core/group-by";
import type { JsonInput } from "../../core/json-input";
import { variableSetBy, withoutRepeatedVariables } from "../../core/script/environment";
import { addressIn, resourceOf } from "../../core/script/edges";
import { readScript } from "../../core/script/read-script";
import type { Step } from "../../core/script/script";
import type { Pool } from "../../run/process/pool";
import { asExample } from "../../search/inputs";
import type { Overlooked } from "../../search/policies/overlooked";
import { changedAmong, varyingOn } from "../../search/policies/stability";
import { observeAll, type Find, type ObservedInput, type Side } from "../../search/side";
import type { SearchableSuite } from "../../suites/suite";

interface Confirmed {
  readonly kept: readonly Find[];
  /** The same scripts as they are to be stored, each with what it reaches on fresh modules. */
  readonly stored: readonly ObservedInput[];
}

/** Each script must give the same again, in new processes and with no probes. `traced` is the side that was searched. */
export async function confirmed(
  { suite, version }: Side<SearchableSuite>,
  traced: Side<SearchableSuite>,
  all: readonly Find[],
  pool: Pool,
  overlooked: Overlooked,
): Promise<Confirmed> {
  if (traced.suite.settings.staysLoaded)
    return confirmedAfresh({ suite, version }, traced, all, pool, overlooked);
  const varying = await pool.map([all, all.toReversed()], (inputs, runner) =>
    varyingOn({ suite: suite.using(runner), version }, inputs, "in a new process"),
  );
  for (const inputs of varying) overlooked.note("varying", ...inputs);
  const kept = all.filter(({ input }) => !varying.some((inputs) => inputs.has(input)));
  return { kept, stored: kept };
}

/** Where the search kept the code loaded, its scripts have yet to run in full. They do so in two processes, one with probes. */
async function confirmedAfresh(
  { suite, version }: Side<SearchableSuite>,
  traced: Side<SearchableSuite>,
  all: readonly Find[],
  pool: Pool,
  overlooked: Overlooked,
): Promise<Confirmed> {
  const unsteady = await varyingOn(traced, all);
  const groups = inGroups(
    all.filter(({ input }) => !unsteady.has(input)),
    suite,
  );
  const inputs = groups.map((group) => asExample(joined(group)));
  const [probed = [], plain = []] = await pool.map([traced.version, version], (own, runner) => {
    if (pool.runners.length === 1) runner.on(own).restart();
    return observeAll({ suite: suite.using(runner), version: own }, inputs);
  });
  const varying = changedAmong(probed, plain);
  const isSound = (at: number): boolean =>
    probed[at] !== undefined &&
    !probed[at].crash &&
    !probed[at].missingName &&
    !varying.has(probed[at].input);
  const lost = groups.filter((_, at) => !isSound(at)).flat();
  overlooked.note("varying", ...unsteady, ...lost.map(({ input }) => input));
  return {
    kept: groups.filter((_, at) => isSound(at)).flat(),
    stored: probed.filter((_, at) => isSound(at)),
  };
}

/** Each recorded request brings its variables, which one script need set only when they change. */
function joined(group: readonly Find[]): JsonInput {
  const steps = group.flatMap(({ input }) => stepsIn(input));
  return JSON.stringify(group.length === 1 ? steps : withoutRepeatedVariables(steps));
}

function stepsIn(input: JsonInput): string[] {
  return JSON.parse(input) as string[];
}

/** A service with a database is slow to load and keeps its state there. So the requests for one resource become one script. */
function inGroups(
  all: readonly Find[],
  { settings: { edge, databases }, examples }: SearchableSuite,
): Find[][] {
  if (edge !== "http" || !databases?.length) return all.map((find) => [find]);
  const stored = new Set(examples.flatMap(({ inputs }) => inputs));
  const scripts = new Map(all.map((find) => [find, readScript(JSON.parse(find.input))]));
  const routeOf = (find: Find): string | undefined =>
    find.names?.[0]?.replace(/ \d+$/, "") ?? addressIn(scripts.get(find)?.at(-1) as Step);
  const fresh = [
    ...groupBy(
      all.filter(({ input }) => !stored.has(input)),
      routeOf,
    ).values(),
  ].flat();
  const isKnown = ({ input }: Find): boolean => {
    const own = JSON.stringify(stepsIn(input).filter((step) => variableSetBy(step) === undefined));
    return [...stored].some((each) => each.includes(own.slice(1, -1)));
  };
  return [
    ...all.filter(({ input }) => stored.has(input)).map((find) => [find]),
    ...groupBy(
      fresh.filter((find) => !isKnown(find)),
      (find) => resourceOf(scripts.get(find) ?? []),
    ).values(),
  ];
}
