// With no cases: reaches a change through its modules, the project's tests, their callers, and last by itself.
import { isInShard } from "../../suites/selection";
import { ChangedModules } from "./changed-modules";
import { compareLifted } from "./compare-lifted";
import { compareModules, type ByModule } from "./compare-modules";
import { compareTests } from "./compare-tests";
import { newContractsIn, type ContractTest } from "./contracts";
import { hasCallerDifference, merged, onlyReads, type Difference, type Findings } from "./findings";
import { graded, hasRunInFull } from "./internal";
import type { ModuleComparison } from "./open-modules";
import type { ProjectFiles } from "./source-files";
import type { Upgrade } from "./upgrades";

const MAX_FOLLOWED = 12;

interface ChangeComparison extends ModuleComparison {
  readonly modules: ChangedModules;
  readonly isNewContract: ContractTest;
}

export async function compareChanged(
  given: ModuleComparison,
  { sources, others }: ProjectFiles,
  upgrades: readonly Upgrade[],
): Promise<Findings> {
  const { changes, options } = given;
  const modules = new ChangedModules(given, sources);
  const { graph, application } = modules;
  const isNewContract = newContractsIn(changes);
  const comparison = { ...given, graph, application, modules, isNewContract };
  const isOwn = (name: string): boolean => isInShard(name, options.shard);

  const first = modules.toDriveFirst(others, upgrades).filter(isOwn);
  const direct = await compareModules(comparison, graph.importedFirst(first));
  const open = [...new Set([...modules.names, ...first])].filter(
    (name) => isOwn(name) && !isSettled(name, direct, comparison),
  );
  // The tests may show more than a settled module did, where they reach the rest of its change.
  const partlyRun = first.filter(
    (name) => changes.named(name) && !hasRunInFull(name, direct.get(name)?.spots ?? [], changes),
  );
  const rehearsed = await compareTests(comparison, [...new Set([...open, ...partlyRun])]);
  const callers = modules.callersToDrive(hasCallerDifference(rehearsed) ? [] : open, direct);
  const found = await compareCallers(comparison, callers, direct);

  const parts = [...found].map(([name, part]) =>
    graded(name, passedOver(name, part), { found, graph, changes, isNewContract }),
  );
  const findings = merged([{ caveats: modules.caveats }, ...parts, rehearsed]);
  if (hasCallerDifference(findings)) return findings;
  const files = first.flatMap((name) => changes.named(name) ?? []);
  return merged([findings, await compareLifted(comparison, files, new Set(findings.spots))]);
}

/** A difference that is sure to reach a caller needs no second witness. */
function isSettled(name: string, found: ByModule, comparison: ChangeComparison): boolean {
  const { graph, names } = comparison.modules;
  return (
    differsIn(found.get(name), (each) => !onlyReads(each)) &&
    !passesOnAContract(name, found, comparison) &&
    (graph.isOffered(name) || !graph.importersOf(name).every((each) => names.includes(each)))
  );
}

/** Adds to what was found. A new contract is followed outwards, for as far as it shows. */
async function compareCallers(
  comparison: ChangeComparison,
  callers: readonly string[],
  direct: ByModule,
): Promise<ByModule> {
  const { modules } = comparison;
  const planned = direct.size + callers.length;
  let found = direct;
  for (let next = callers; next.length > 0;) {
    found = await compareModules(comparison, next, { earlier: found, among: 2 * planned });
    const passing = [...found.keys()].filter((name) => passesOnAContract(name, found, comparison));
    next = modules
      .shared(passing.flatMap((name) => modules.graph.importersOf(name)))
      .filter((name) => !found.has(name))
      .slice(0, planned + MAX_FOLLOWED - found.size);
  }
  return found;
}

function passesOnAContract(name: string, found: ByModule, comparison: ChangeComparison): boolean {
  const { modules, isNewContract } = comparison;
  return differsIn(found.get(name), (each) => !modules.graph.isOffered(each.id) && isNewContract(each));
}

function differsIn(part: Partial<Findings> | undefined, isOfSort: (each: Difference) => boolean): boolean {
  return hasCallerDifference({ differences: part?.differences?.filter(isOfSort) });
}

/** A module that loads on neither side is a note, and not a problem. */
function passedOver(id: string, part: Partial<Findings>): Partial<Findings> {
  const [problem] = part.problems ?? [];
  const isPassedOver = problem !== undefined && problem.side === undefined && !part.inputsTried;
  return isPassedOver ? { caveats: [{ id, kind: "not driven", reason: problem.crash.reason }] } : part;
}
