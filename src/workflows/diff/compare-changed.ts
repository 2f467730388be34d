// With no cases: chooses the modules that lead to a change, and tells which differences stay inside the project.
import path from "node:path";
import { both, SIDE_NAMES, type SideName } from "../../core/both";
import type { CodeSpot } from "../../core/code/tokens";
import { ranWith } from "../../core/outputs";
import { EDGE_STEPS } from "../../core/script/edges";
import { readScript } from "../../core/script/read-script";
import { topicOf } from "../../core/script/script";
import type { ChangedCode } from "../../search/changed-code";
import { isFile } from "../../store/files";
import { isInShard } from "../../suites/selection";
import { compareLifted } from "./compare-lifted";
import { compareModules, withoutUsesOf, type ByModule } from "./compare-modules";
import { compareTests } from "./compare-tests";
import { gradeOf, hasCallerDifference, merged, onlyReads, type Difference, type Findings } from "./findings";
import { ImportGraph } from "./import-graph";
import type { ModuleComparison } from "./open-modules";
import { isNamedIn, type ProjectFiles } from "./source-files";
import type { Upgrade } from "./upgrades";

/** How many modules that have not changed are driven: the nearest importers, and the entry points above them. */
const MAX_NEAREST = 4;
const MAX_ENTRIES = 2;
const MAX_READERS = 12;

export async function compareChanged(
  comparison: ModuleComparison,
  { sources, others }: ProjectFiles,
  upgrades: readonly Upgrade[],
): Promise<Findings> {
  const { scopes, changes } = comparison;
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

  // A difference that is sure to reach a caller needs no second witness.
  const isSettled = (name: string): boolean =>
    hasCallerDifference({ differences: found.get(name)?.differences?.filter((each) => !onlyReads(each)) }) &&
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
  ]);
  for (const [name, part] of await compareModules(
    withoutUsesOf([...found.values()], comparison),
    [...callers],
    2 * (first.length + callers.size),
  ))
    found.set(name, part);

  const caveats = changed.flatMap((id) => {
    const side = SIDE_NAMES.find((each) => isOn(each, id));
    return side && !isShared(id) ? { id, kind: "one-sided module" as const, side } : [];
  });
  const parts = [...found].map(([name, part]) =>
    graded(name, passedOver(name, part), { found, graph, changes }),
  );
  const findings = merged([{ caveats }, ...parts, rehearsed]);
  if (hasCallerDifference(findings)) return findings;
  const files = first.flatMap((name) => changes.named(name) ?? []);
  return merged([findings, await compareLifted(comparison, files, new Set(findings.spots))]);
}

interface Evidence {
  readonly found: ByModule;
  readonly graph: ImportGraph;
  readonly changes: ChangedCode;
}

/** A module that loads on neither side is a note, and not a problem. */
function passedOver(id: string, part: Partial<Findings>): Partial<Findings> {
  const [problem] = part.problems ?? [];
  const isPassedOver = problem !== undefined && problem.side === undefined && !part.inputsTried;
  return isPassedOver ? { caveats: [{ id, kind: "not driven", reason: problem.crash.reason }] } : part;
}

function graded(id: string, part: Partial<Findings>, evidence: Evidence): Partial<Findings> {
  const { graph, changes } = evidence;
  const differences = (part.differences ?? []).map((each): Difference =>
    gradeOf(each) === "caller" && isMadeGoodByCallers(each, evidence) ? { ...each, grade: "internal" } : each,
  );
  const oldTexts = changes.files.map(({ code }) => code.before?.source ?? "");
  const lost = (part.exports ?? []).flatMap(({ name, change }): Difference[] => {
    if (change === "added") return [];
    const method = name.split("#")[1];
    // A class's helpers are as public as the rest in JavaScript.
    const isHelper = method !== undefined && oldTexts.some((text) => text.includes(`this.${method}`));
    const texts = {
      before: `${name} can be called\n`,
      after: `${name} ${change === "removed" ? "is gone" : "takes other parameters"}\n`,
    };
    const grade = graph.isOffered(id) && !isHelper ? "caller" : "internal";
    return [
      {
        id,
        input: JSON.stringify([name]),
        grade,
        isOfExport: true,
        ...both((side) => ranWith({ kind: "text", text: texts[side] })),
      },
    ];
  });
  return { ...part, differences: [...differences, ...lost] };
}

/** A helper has changed together with all its callers, which ran the lines concerned and their own, and agree. */
function isMadeGoodByCallers({ id, input, cause }: Difference, { found, graph, changes }: Evidence): boolean {
  const topic = topicOf(readScript(JSON.parse(input)), Object.values(EDGE_STEPS).flat());
  const importers = graph.importersOf(id);
  const naming = importers.filter((name) => graph.texts.get(name)?.includes(topic));
  const callers = naming.length > 0 ? naming : importers;
  const spots = callers.flatMap((name) => found.get(name)?.spots ?? []);
  const agrees = (name: string): boolean => found.has(name) && !hasCallerDifference(found.get(name) ?? {});
  return (
    !graph.isOffered(id) &&
    cause !== undefined &&
    spots.includes(cause) &&
    callers.every((name) => hasRunInFull(name, spots, changes) && agrees(name))
  );
}

/** Whether a module has changed, and all its new lines have run. */
function hasRunInFull(name: string, spots: readonly CodeSpot[], changes: ChangedCode): boolean {
  const run = new Set(spots);
  return (
    changes.named(name)?.lines.every(({ after }) => after?.spots.every((spot) => run.has(spot)) ?? true) ??
    false
  );
}
