import type { Node } from "@babel/types";
import type { Edit } from "./edits";
import { placesIn, rangeOf, type Code, type Place, type Range } from "./syntax";

/** The global function that traced code calls on entering a region. */
export const PROBE = "__assayReached";
/** The global object that tells it which mutant is on. */
export const SWITCHES = "__assaySwitches";

/** A stretch of code that a run either enters or does not. */
export interface Region extends Range {
  readonly id: number;
  readonly shape: "file" | "statement" | "lone statement" | "expression";
}

export interface TracedCode extends Code {
  readonly regions: readonly Region[];
}

const WRAPPERS = {
  file: (probe: string) => [`${probe};`, ""],
  statement: (probe: string) => [`${probe};`, ""],
  "lone statement": (probe: string) => [`{${probe};`, "}"],
  expression: (probe: string) => [`(${probe},`, ")"],
};

/** A file's regions, each before those inside it, numbered from `firstId`. */
export function regionsOf({ program, source }: Code, firstId: number): Region[] {
  const [first] = program.body;
  if (first === undefined) return [];
  const inner = placesIn(program).flatMap((place) => {
    const shape = shapeAt(place);
    return shape === undefined ? [] : [{ ...rangeOf(place.node), shape }];
  });
  const whole = { start: rangeOf(first).start, end: source.length, shape: "file" } as const;
  return [whole, ...inner].map((region, index) => ({ ...region, id: firstId + index }));
}

/** Finds the region that is exactly a node, if there is one. */
export function regionFinder({ regions }: TracedCode): (node: Node) => Region | undefined {
  const byRange = new Map(regions.map((region) => [`${region.start} ${region.end}`, region]));
  return ({ start, end }) => byRange.get(`${start} ${end}`);
}

/** The insertions that make each region announce itself. No line moves. */
export function probesFor(regions: readonly Region[]): Edit[] {
  const wrapped = regions.map((region) => {
    const [opening = "", closing = ""] = WRAPPERS[region.shape](`${PROBE}(${region.id})`);
    return [
      { start: region.start, end: region.start, text: opening },
      { start: region.end, end: region.end, text: closing },
    ] as const;
  });
  return [...wrapped.map(([, closing]) => closing).reverse(), ...wrapped.map(([opening]) => opening)];
}

function shapeAt({ node, parent, key }: Place): Region["shape"] | undefined {
  // A function can be called before its declaration is reached.
  if (node.type === "FunctionDeclaration") return undefined;
  switch (parent.type) {
    case "BlockStatement":
    case "StaticBlock":
      return key === "body" ? "statement" : undefined;
    case "SwitchCase":
      return key === "consequent" ? "statement" : undefined;
    case "IfStatement":
      return key !== "test" && node.type !== "BlockStatement" ? "lone statement" : undefined;
    case "ForStatement":
    case "ForInStatement":
    case "ForOfStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      return key === "body" ? "lone statement" : undefined;
    case "ConditionalExpression":
      return key === "test" ? undefined : "expression";
    case "LogicalExpression":
      return key === "right" ? "expression" : undefined;
    case "ArrowFunctionExpression":
      return key === "body" && node.type !== "BlockStatement" ? "expression" : undefined;
    default:
      return undefined;
  }
}
