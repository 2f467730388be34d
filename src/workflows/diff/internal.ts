// Tells which differences stay inside the project.
import { isDeepStrictEqual } from "node:util";
import { both } from "../../core/both";
import type { CodeSpot } from "../../core/code/tokens";
import { ranWith } from "../../core/outputs";
import { relativeName } from "../../core/paths";
import { EDGE_STEPS } from "../../core/script/edges";
import { readScript } from "../../core/script/read-script";
import { topicOf } from "../../core/script/script";
import type { ChangedCode } from "../../search/changed-code";
import { blocksUsing, type Block } from "../../search/targets";
import type { ByModule } from "./compare-modules";
import type { ContractTest } from "./contracts";
import { gradeOf, hasCallerDifference, type Difference, type Findings } from "./findings";
import type { ImportGraph } from "./import-graph";

export interface Evidence {
  readonly found: ByModule;
  readonly graph: ImportGraph;
  readonly changes: ChangedCode;
  readonly isNewContract: ContractTest;
}

export function graded(id: string, part: Partial<Findings>, evidence: Evidence): Partial<Findings> {
  const { graph, changes } = evidence;
  const differences = (part.differences ?? []).map((each): Difference =>
    gradeOf(each) === "caller" && isInternal(each, evidence) ? { ...each, grade: "internal" } : each,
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

function isInternal(difference: Difference, evidence: Evidence): boolean {
  const { id, input, cause } = difference;
  const { graph, isNewContract } = evidence;
  if (cause === undefined || graph.isOffered(id)) return false;
  const naming = (word: string, modules: readonly string[]): string[] =>
    modules.filter((name) => graph.texts.get(name)?.includes(word));
  const [script, importers] = [readScript(JSON.parse(input)), graph.importersOf(id)];
  const topic = topicOf(script, Object.values(EDGE_STEPS).flat());
  const users = naming(topic, importers);
  const callers = users.length > 0 ? users : importers;
  if (isMadeGoodBy(callers, cause, evidence)) return true;
  // A module that only hands a class to a framework calls none of its methods.
  const last = script.at(-1)?.value;
  const method = (last?.kind === "call" && last.path[1]) || "";
  return (
    isNewContract(difference) &&
    naming(method, callers).every((name) => hasMet(name, method || topic, cause, evidence)) &&
    graph.above([id]).some((name) => isWitness(name, { ...difference, cause }, evidence))
  );
}

/** A helper has changed together with all its callers, which ran the lines concerned and their own, and agree. */
function isMadeGoodBy(nearest: readonly string[], cause: CodeSpot, evidence: Evidence): boolean {
  const { found, graph, changes } = evidence;
  // A new module has nothing to be compared with, so its own callers answer for it.
  const isAnsweredFor = (name: string): boolean => isNew(name, changes) && !graph.isOffered(name);
  const callers = new Set(nearest);
  for (const name of callers)
    if (isAnsweredFor(name)) for (const importer of graph.importersOf(name)) callers.add(importer);
  const spots = [...callers].flatMap((name) => found.get(name)?.spots ?? []);
  const agrees = (name: string): boolean =>
    found.has(name) ? !hasCallerDifference(found.get(name) ?? {}) : isAnsweredFor(name);
  return (
    spots.includes(cause) && [...callers].every((name) => hasRunInFull(name, spots, changes) && agrees(name))
  );
}

/**
 * A new contract may pass through callers that have not changed, as an exception does on its way to a handler.
 * One that has changed may fit no script on both sides, so it is enough that each of its uses of the `callee` has run.
 */
function hasMet(caller: string, callee: string, cause: CodeSpot, { found, changes }: Evidence): boolean {
  if (found.get(caller)?.spots?.includes(cause)) return true;
  const file = changes.named(caller)?.paths.after;
  const run = [...found.values()].flatMap(({ blocks = [] }) => blocks);
  return file !== undefined && areAllAmong(blocksUsing(callee, file), run);
}

/** Whether a module has met a new contract by the same way, and the other party's change, with no difference. */
function isWitness(
  name: string,
  difference: Difference & { readonly cause: CodeSpot },
  { found, changes }: Evidence,
): boolean {
  const { id, cause } = difference;
  const { spots, blocks = [], differences = [] } = found.get(name) ?? {};
  const run = new Set(spots);
  const way = difference.blocks?.filter(({ file }) => relativeName(changes.roots.after, file) === id);
  const parties = changes.files.filter(({ lines }) =>
    lines.some(({ after }) => after?.spots.some((spot) => run.has(spot))),
  );
  return (
    run.has(cause) &&
    areAllAmong(way ?? [], blocks) &&
    parties.length > 1 &&
    !hasCallerDifference({ differences: differences.filter((each) => each.cause === cause) })
  );
}

function isNew(name: string, changes: ChangedCode): boolean {
  const file = changes.named(name);
  return file !== undefined && file.code.before === undefined;
}

function areAllAmong(blocks: readonly Block[], others: readonly Block[]): boolean {
  return blocks.every((own) => others.some((other) => isDeepStrictEqual(other, own)));
}

/** Whether a module has changed, and all its new lines have run. */
export function hasRunInFull(name: string, spots: readonly CodeSpot[], changes: ChangedCode): boolean {
  const run = new Set(spots);
  return (
    changes.named(name)?.lines.every(({ after }) => after?.spots.every((spot) => run.has(spot)) ?? true) ??
    false
  );
}
