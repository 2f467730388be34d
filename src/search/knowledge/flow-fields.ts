// What reading, building and assigning fields asks of an object.
import type * as Babel from "@babel/types";
import type { Node } from "@babel/types";
import { Demand } from "./demands";
import type { Maybe, Reading } from "./flow-reading";
import { nameOf } from "./nodes";

export type Member = Babel.MemberExpression | Babel.OptionalMemberExpression;

export const OF_EVERY_OBJECT =
  /^(?:toString|toLocaleString|toJSON|valueOf|hasOwnProperty|prototype|__proto__)$/;
const INDEX = /^(?:[ijn]|idx|index|pos|row|col|\w+Index)$/;

export function readMember(reading: Reading, node: Member, whole: Demand): Demand {
  const name = nameOf(node);
  if (node.optional) whole.use("optional");
  if (name === "constructor") whole.use("tested");
  if (name === "constructor" || OF_EVERY_OBJECT.test(name ?? "")) return new Demand();
  if (name !== undefined) {
    const field = whole.part(`.${name}`).use("read");
    if (name === "length") field.gives = "number";
    return field;
  }
  const key = reading.read(node.property);
  if (reading.constants.suggestKeys(key, node.object)) return new Demand();
  if (key.gives === "number" || isIndex(reading, node.property)) {
    key.use("likely number");
    return whole.use("indexed").part("element");
  }
  key.use("likely string");
  whole.keyName ??= nameOf(node.property);
  return whole.use("looked up").part("entry");
}

function isIndex(reading: Reading, key: Node): boolean {
  if (key.type === "BinaryExpression")
    return key.operator !== "+" || [key.left, key.right].some((each) => isIndex(reading, each));
  if (key.type === "Identifier") return INDEX.test(key.name) || reading.read(key).gives === "number";
  return /^(?:NumericLiteral|UpdateExpression)$/.test(key.type) || nameOf(key) === "length";
}

export function readObject(reading: Reading, node: Babel.ObjectExpression): Demand {
  const result = new Demand();
  const sources = node.properties.flatMap((each) => (each.type === "SpreadElement" ? each.argument : []));
  const spread = readMerge(reading, sources, result);
  for (const each of node.properties) {
    if (each.type === "SpreadElement") continue;
    const name = nameOf(each);
    if (each.computed) reading.read(each.key);
    const value = reading.read(each.type === "ObjectProperty" ? each.value : each, name);
    value.flowTo(result.into(name === undefined ? "entry" : `.${name}`));
    for (const source of spread) {
      const field = source.part(`.${name}`).use("optional");
      const isDefault = (each.start ?? 0) < (sources[0]?.start ?? 0) && each.type === "ObjectProperty";
      if (isDefault) reading.constants.suggest(field.use("read"), each.value);
    }
  }
  return result;
}

/** The earlier objects hold the defaults of the later ones. */
export function readMerge(reading: Reading, sources: readonly Node[], result: Demand): Demand[] {
  return sources.map((source, at) => {
    const value = reading.read(source).flowTo(result).use("likely dictionary");
    if (sources.length > 1) value.use("partial");
    for (const earlier of sources.slice(0, at))
      if (reading.constants.find(earlier)?.type === "ObjectExpression")
        reading.constants.suggest(value.use("optional"), earlier);
    return value;
  });
}

export function assign(reading: Reading, target: Maybe, value: Demand): void {
  switch (target?.type) {
    case "TSParameterProperty":
      return assign(reading, target.parameter, value);
    case "AssignmentPattern":
      reading.read(target.right);
      reading.constants.suggest(value.use("optional"), target.right);
      return assign(reading, target.left, value);
    case "ObjectPattern":
      for (const each of target.properties) {
        const name = nameOf(each);
        if (each.type === "RestElement") assign(reading, each.argument, value);
        else assign(reading, each.value, name ? value.part(`.${name}`).use("read") : value.part("entry"));
      }
      return;
    case "ArrayPattern":
      value.use("likely list");
      for (const [at, each] of target.elements.entries())
        if (each?.type === "RestElement") assign(reading, each.argument, value);
        else assign(reading, each, value.part(`#${at}`));
      return;
    case "MemberExpression": {
      const [whole, name] = [reading.read(target.object), nameOf(target)];
      if (name === undefined) {
        readMember(reading, target, whole);
        value.flowTo(whole.into(isIndex(reading, target.property) ? "element" : "entry"));
        return;
      }
      // A field that is written before it is read need not be given.
      if (target.object.type !== "ThisExpression" && !whole.parts?.has(`.${name}`))
        whole.use("likely dictionary").part(`.${name}`).use("optional");
      value.flowTo(whole.into(`.${name}`));
      return;
    }
    default:
      value.flowTo(reading.read(target)).nameAs(nameOf(target));
  }
}
