// With no cases: chooses the modules that lead to a change.
import path from "node:path";
import { both, SIDE_NAMES, type SideName } from "../../core/both";
import { isFile } from "../../store/files";
import { isInShard } from "../../suites/selection";
import { compareLifted } from "./compare-lifted";
import { compareModules, withoutUsesOf } from "./compare-modules";
import { compareTests } from "./compare-tests";
import { newContractsIn } from "./contracts";
import { hasCallerDifference, merged, onlyReads, type Difference, type Findings } from "./findings";
import { ImportGraph } from "./import-graph";
import { graded, hasRunInFull } from "./internal";
import { hasEdge, type ModuleComparison } from "./open-modules";
import { isNamedIn, type ProjectFiles } from "./source-files";
import type { Upgrade } from "./upgrades";

/** How many modules that have not changed are driven: the nearest importers, and the entry points above them. */
const MAX_NEAREST = 4;
const MAX_ENTRIES = 2;
const MAX_READERS = 12;
const MAX_FOLLOWED = 12;

export async function compareChanged(
  given: ModuleComparison,
  { sources, others }: ProjectFiles,
  upgrades: readonly Upgrade[],
): Promise<Findings> {
  const { scopes, changes } = given;
  const nameOf = (name: string): string => changes.namesOf(name).after;
  const isOn = (side: SideName, name: string): boolean =>
    isFile(path.join(changes.roots[side], changes.namesOf(name)[side]));
  const isShared = (name: string): boolean => SIDE_NAMES.every((side) => isOn(side, name));
  const changed = [...new Set(sources.filter((name) => changes.named(name)).map(nameOf))];

  const graph = new ImportGraph(
    both((side) => scopes[side].version.tree),
    sources,
    nameOf,
  );
  const application = graph
    .joining(changed)
    .filter(isShared)
    .slice(0, MAX_NEAREST)
    .find((name) => hasEdge(given, name));
  const comparison = { ...given, application, isInner: (name: string): boolean => !graph.isOffered(name) };
  const readers = [
    ...others.flatMap((file) => [
      ...graph.importersOf(file),
      ...[...graph.texts].flatMap(([name, text]) => (isNamedIn(text, file) ? name : [])),
    ]),
    ...upgrades.flatMap(({ name, isInstalled }) => (isInstalled ? graph.usersOfPackage(name) : [])),
  ].filter(isShared);
  const { shard, allowance } = comparison.options;
  const isOwn = (name: string): boolean => isInShard(name, shard);
  const first = [
    ...new Set([...changed.filter(isShared), ...[...new Set(readers)].slice(0, MAX_READERS)]),
  ].filter(isOwn);
  const found = await compareModules(comparison, graph.importedFirst(first));

  const isNewContract = newContractsIn(changes);
  const mayBeMadeGood = (difference: Difference): boolean =>
    !graph.isOffered(difference.id) && isNewContract(difference);
  const differsIn = (name: string, isOfSort: (difference: Difference) => boolean): boolean =>
    hasCallerDifference({ differences: found.get(name)?.differences?.filter(isOfSort) });
  // A difference that is sure to reach a caller needs no second witness.
  const isSettled = (name: string): boolean =>
    differsIn(name, (each) => !onlyReads(each)) &&
    !differsIn(name, mayBeMadeGood) &&
    (graph.isOffered(name) || !graph.importersOf(name).every((each) => changed.includes(each)));
  const open = [...new Set([...changed, ...first])].filter((name) => isOwn(name) && !isSettled(name));
  // The tests may show more than that, where they reach the rest of the change.
  const partlyRun = first.filter(
    (name) => changes.named(name) && !hasRunInFull(name, found.get(name)?.spots ?? [], changes),
  );
  const toRehearse = [...new Set([...open, ...partlyRun])];
  const rehearsed =
    toRehearse.length > 0 && !allowance?.isSpent ? await compareTests(comparison, toRehearse) : {};
  const losingExports = changed.filter((name) => found.get(name)?.exports?.length);
  const above = graph
    .above([...(hasCallerDifference(rehearsed) ? [] : open), ...losingExports])
    .filter((name) => isShared(name) && !found.has(name));
  const brokenFirst = changed.filter(
    (name) => !isShared(name) || found.get(name)?.exports?.some(({ change }) => change !== "added"),
  );
  const callers = new Set([
    ...brokenFirst.flatMap((name) => graph.importersOf(name)).filter((name) => above.includes(name)),
    ...above.slice(0, MAX_NEAREST),
    ...above.filter((name) => graph.isOffered(name)).slice(0, MAX_ENTRIES),
    ...above.filter((name) => name === application),
  ]);
  const among = 2 * (first.length + callers.size);
  const most = found.size + callers.size + MAX_FOLLOWED;
  for (let next = [...callers]; next.length > 0;) {
    const own = withoutUsesOf([...found.values()], comparison);
    for (const [name, part] of await compareModules(own, next, among)) found.set(name, part);
    // A new contract is followed outwards, for as far as it shows.
    const passing = [...found.keys()].filter((name) => differsIn(name, mayBeMadeGood));
    next = [...new Set(passing.flatMap((name) => graph.importersOf(name)))]
      .filter((name) => isShared(name) && !found.has(name))
      .slice(0, most - found.size);
  }

  const caveats = changed.flatMap((id) => {
    const side = SIDE_NAMES.find((each) => isOn(each, id));
    return side && !isShared(id) ? { id, kind: "one-sided module" as const, side } : [];
  });
  const parts = [...found].map(([name, part]) =>
    graded(name, passedOver(name, part), { found, graph, changes, isNewContract }),
  );
  const findings = merged([{ caveats }, ...parts, rehearsed]);
  if (hasCallerDifference(findings)) return findings;
  const files = first.flatMap((name) => changes.named(name) ?? []);
  return merged([findings, await compareLifted(comparison, files, new Set(findings.spots))]);
}

/** A module that loads on neither side is a note, and not a problem. */
function passedOver(id: string, part: Partial<Findings>): Partial<Findings> {
  const [problem] = part.problems ?? [];
  const isPassedOver = problem !== undefined && problem.side === undefined && !part.inputsTried;
  return isPassedOver ? { caveats: [{ id, kind: "not driven", reason: problem.crash.reason }] } : part;
}
