// A refactor rearranges the inside of a project, so its outside is pinned first.
import { both } from "../../core/both";
import { namesAModule, placesIn, type Code } from "../../core/code/syntax";
import { relativeName } from "../../core/paths";
import type { Tree } from "../../run/versions/tree";
import { linksOf, requiredBy } from "../../search/knowledge/links";
import { textsOf } from "../../search/knowledge/project-texts";
import { ImportGraph } from "../diff/import-graph";
import { needsOf } from "../pin/surroundings";

export interface Ordered {
  readonly name: string;
  /** It is an edge, or callers outside the project may use it. */
  readonly isOutermost: boolean;
  readonly isEdge: boolean;
}

const WIRING =
  /^(?:Export|Import|Variable|Expression|Member|Object(?!Method)|Assignment|Identifier|Spread|Empty|Directive)/;
const NAMES_FOR_A_CONSTANT = 5;

/** Edges, then what the packages offer, then the rest, each after the modules that import it. */
export function outermostFirst(tree: Tree, modules: ReadonlyMap<string, Code>): Ordered[] {
  const graph = new ImportGraph(
    both(() => tree),
    [...modules.keys()],
    (name) => name,
  );
  const offered = new Set([...modules.keys()].filter((name) => graph.isOffered(name)));
  for (const name of offered)
    for (const file of passedOnBy(tree, modules.get(name))) offered.add(relativeName(tree.root, file));

  const [order, seen] = [[] as string[], new Set<string>()];
  const visit = (name: string): void => {
    if (seen.size === seen.add(name).size) return;
    graph.importersOf(name).forEach(visit);
    order.push(name);
  };
  for (const name of modules.keys()) visit(name);
  const ordered = order.map((name) => {
    // A router or a component inside an application is reached through it.
    const isEdge = offered.has(name) && needsOf(tree, modules.get(name) as Code).edge !== undefined;
    return { name, isEdge, isOutermost: offered.has(name) };
  });
  const rankOf = ({ isEdge, isOutermost }: Ordered): number => Number(!isEdge) + Number(!isOutermost);
  return ordered.sort((a, b) => rankOf(a) - rankOf(b));
}

/** The files whose exports it offers as its own. */
function passedOnBy(tree: Tree, code: Code | undefined): string[] {
  if (code && onlyPassesOn(code)) return textsOf(tree).sources.importedBy(code.file);
  const { exports, imports, stars } = linksOf(tree, code);
  const origins = [...exports.values()].map((each) =>
    "file" in each ? each : each.type === "Identifier" ? imports.get(each.name) : undefined,
  );
  return [...stars, ...origins.flatMap((each) => each?.file ?? [])];
}

/** It holds only types, imports and exports, as an index does. One may add a constant, such as its version. */
export function onlyPassesOn({ program }: Code): boolean {
  const places = placesIn(program);
  const own = places.filter(
    (place) => !WIRING.test(place.node.type) && !namesAModule(place) && requiredBy(place.node) === undefined,
  );
  const exported = places.filter(({ node }) => /^(?:ExportSpecifier|ObjectProperty)$/.test(node.type));
  return (
    own.every(({ node }) => node.type === "StringLiteral") &&
    own.length <= exported.length / NAMES_FOR_A_CONSTANT
  );
}
