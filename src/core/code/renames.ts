// Which class of the new code is which of the old.
import type { Node } from "@babel/types";
import type { Both } from "../both";
import { placesIn, type Code, type Place } from "./syntax";

interface Declared {
  readonly name: string;
  /** The names of its methods and fields. */
  readonly members: ReadonlySet<string>;
}

/** A minifier's names are this short, and it gives the same ones to other things each time. */
const MINIFIED = 2;

/** The new name of each class, or constructor function, that seems to have been renamed. */
export function renamesBetween(code: Both<readonly Code[]>): Record<string, string> {
  const [old, now] = [code.before.flatMap(classesIn), code.after.flatMap(classesIn)];
  const mayBeRenamed = (own: readonly Declared[], others: readonly Declared[]): Declared[] =>
    own.filter(
      (each) =>
        !others.some(
          (other) => other.name === each.name && (each.name.length > MINIFIED || likeness(each, other) === 1),
        ),
    );
  const free = mayBeRenamed(now, old);
  const pairs = mayBeRenamed(old, now).flatMap((gone) => {
    const [best] = free.toSorted((a, b) => likeness(gone, b) - likeness(gone, a));
    if (best === undefined || likeness(gone, best) === 0) return [];
    free.splice(free.indexOf(best), 1);
    return best.name === gone.name ? [] : [[gone.name, best.name] as const];
  });
  return Object.fromEntries(pairs);
}

function likeness(a: Declared, b: Declared): number {
  const all = new Set([...a.members, ...b.members]).size;
  return all === 0 ? 1 : (a.members.size + b.members.size - all) / all;
}

function classesIn({ program }: Code): Declared[] {
  return placesIn(program).flatMap(({ node, parent }) => {
    if (!/^(?:Class|Function)(?:Declaration|Expression)$/.test(node.type) || !("id" in node)) return [];
    const id = node.id ?? ("id" in parent ? parent.id : "left" in parent ? parent.left : undefined);
    if (id?.type !== "Identifier") return [];
    const members = new Set(placesIn(node).flatMap(memberAt));
    return node.type.startsWith("Class") || members.size > 0 ? { name: id.name, members } : [];
  });
}

function memberAt({ node, parent, key }: Place): string[] {
  const isOnThis = (owner: Node): boolean => "object" in owner && owner.object.type === "ThisExpression";
  const isMember = key === "key" ? parent.type.startsWith("Class") : key === "property" && isOnThis(parent);
  if (node.type === "TSParameterProperty" && node.parameter.type === "Identifier")
    return [node.parameter.name];
  return isMember && node.type === "Identifier" ? [node.name] : [];
}
