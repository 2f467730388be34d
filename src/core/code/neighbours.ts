// The field or constant that is most easily written in the place of another.
import type { Identifier, Node } from "@babel/types";
import { groupBy } from "../group-by";
import type { Edit } from "./edits";
import { placesIn, rangeOf, textOf, type Code, type Place } from "./syntax";

/** A use of `object.name`. */
interface Member {
  readonly place: Place;
  readonly object: string;
  readonly property: Identifier;
}

type AncestorsOf = (node: Node) => Node[];

const UPPER_CASE = /^[A-Z][A-Z\d_]+$/;
const IS_A_PATH = /^[\w$]+(?:\??\.[\w$]+)*$/;
const HOLDS_NO_DATA = /^(?:Math|Number|Object|Symbol|exports|module|module\.exports)$/;
const ONLY_NAMES = /^(?:id|local|exported|label|params?|callee|tag)$/;

/** Finds the edit that puts its neighbour in the place of a name that is read. */
export function neighbourFinder(code: Code, ancestorsOf: AncestorsOf): (place: Place) => Edit[] {
  const places = placesIn(code.program);
  const declared = code.program.body.map((each) =>
    each.type === "ExportNamedDeclaration" ? (each.declaration ?? each) : each,
  );
  const [constants, enums] = [declared.flatMap(constantsIn), new Map(declared.flatMap(enumIn))];
  const neighbours = new Map<Node, string | undefined>();

  for (const place of places) {
    const { node } = place;
    if (node.type === "Identifier" && UPPER_CASE.test(node.name) && isRead(place, ancestorsOf))
      neighbours.set(node, nextTo(node.name, constants));
  }
  const members = places.flatMap((place) => memberAt(place, code));
  for (const [object, uses] of groupBy(members, (member) => member.object)) {
    const methods = new Set(uses.filter(({ place }) => place.key === "callee").map(nameOf));
    const reads = uses.filter((use) => !methods.has(nameOf(use)) && isRead(use.place, ancestorsOf));
    const byFunction = groupBy(reads, ({ property }) => ancestorsOf(property).at(-1));
    const listed = enums.get(object);
    for (const near of byFunction.values())
      for (const read of near)
        neighbours.set(
          read.property,
          listed ? nextTo(nameOf(read), listed) : (nearest(read, near) ?? nearest(read, reads)),
        );
  }
  return ({ node }) => {
    const text = neighbours.get(node);
    return text === undefined ? [] : [{ ...rangeOf(node), text }];
  };
}

function constantsIn(statement: Node): string[] {
  if (statement.type !== "VariableDeclaration" || statement.kind !== "const") return [];
  return statement.declarations.flatMap(({ id }) =>
    id.type === "Identifier" && UPPER_CASE.test(id.name) ? id.name : [],
  );
}

function enumIn(statement: Node): [string, string[]][] {
  if (statement.type !== "TSEnumDeclaration") return [];
  return [[statement.id.name, statement.members.flatMap(({ id }) => ("name" in id ? id.name : []))]];
}

function memberAt(place: Place, code: Code): Member[] {
  const { node } = place;
  if (node.type !== "MemberExpression" && node.type !== "OptionalMemberExpression") return [];
  if (node.computed || node.property.type !== "Identifier") return [];
  const object = textOf(code, node.object);
  return IS_A_PATH.test(object) && !HOLDS_NO_DATA.test(object)
    ? [{ place, object, property: node.property }]
    : [];
}

function isRead({ node, parent, key }: Place, ancestorsOf: AncestorsOf): boolean {
  if (key === "key" || key === "property") return "computed" in parent && parent.computed === true;
  if (key === "left") return /^(?:Binary|Logical)Expression$/.test(parent.type);
  if (parent.type === "ObjectProperty")
    return !parent.shorthand && ancestorsOf(node)[1]?.type !== "ObjectPattern";
  if (parent.type === "UnaryExpression") return parent.operator !== "delete";
  return !ONLY_NAMES.test(key) && !/^(?:UpdateExpression|ArrayPattern|RestElement)$/.test(parent.type);
}

/** The one before comes first, since it is sure to have its value by then. */
function nextTo(name: string, names: readonly string[]): string | undefined {
  const index = names.indexOf(name);
  return index === -1 ? undefined : (names[index - 1] ?? names[index + 1]);
}

function nearest(read: Member, reads: readonly Member[]): string | undefined {
  const distance = ({ property }: Member): number =>
    Math.abs(rangeOf(property).start - rangeOf(read.property).start);
  let best: Member | undefined;
  for (const other of reads)
    if (nameOf(other) !== nameOf(read) && (!best || distance(other) < distance(best))) best = other;
  return best && nameOf(best);
}

function nameOf({ property }: Member): string {
  return property.name;
}
