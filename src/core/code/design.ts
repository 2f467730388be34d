// Four rough measures of how hard code is to read.
import type { Node } from "@babel/types";
import { groupBy } from "../group-by";
import { lineAt } from "./lines";
import { placesIn, rangeOf, type Code, type Place } from "./syntax";

export interface Design {
  readonly deepestNesting: number;
  /** In lines. */
  readonly longestFunction: number;
  /** That of the hardest function, as G. Ann Campbell defined it, but without its point for recursion. */
  readonly cognitiveComplexity: number;
  /** Lines that repeat an earlier one, apart from short ones. */
  readonly repeatedLines: number;
}

const NESTS = /^(?:(?:If|Switch|For|ForIn|ForOf|While|DoWhile)Statement|ConditionalExpression|CatchClause)$/;
const SHORTEST_REPEAT = 10;

export function designOf(files: readonly Code[]): Design {
  const measures = files.map(measure);
  const most = (name: keyof (typeof measures)[number]): number =>
    Math.max(0, ...measures.flatMap((each) => each[name]));
  const lines = files.flatMap(({ source }) => source.split("\n").map((line) => line.replace(/\s/g, "")));
  const telling = lines.filter(
    (line) => line.length >= SHORTEST_REPEAT && !/^(?:\/[/*]|\*|import)/.test(line),
  );
  return {
    deepestNesting: most("depths"),
    longestFunction: most("lengths"),
    cognitiveComplexity: most("complexities"),
    repeatedLines: telling.length - new Set(telling).size,
  };
}

function measure({ program, source }: Code): Record<"depths" | "lengths" | "complexities", number[]> {
  const places = placesIn(program);
  const surroundings = new Map<Node, { depth: number; owner: Node }>([
    [program, { depth: 0, owner: program }],
  ]);
  const scored = places.map((place) => {
    const { node, parent, key } = place;
    const outer = surroundings.get(parent) ?? { depth: 0, owner: program };
    const isInside =
      NESTS.test(parent.type) &&
      !/^(?:test|discriminant|init|update|left|right)$/.test(key) &&
      !isElseIf(place);
    const isInnerFunction = isFunction(node) && outer.owner !== program;
    const depth = outer.depth + Number(isInside) + Number(isInnerFunction);
    const owner = isFunction(node) && !isInnerFunction ? node : outer.owner;
    surroundings.set(node, { depth, owner });
    return { owner, depth: NESTS.test(node.type) ? depth + 1 : 0, points: pointsFor(place, depth) };
  });
  return {
    depths: [...new Set(scored.map(({ depth }) => depth))],
    lengths: places
      .filter(({ node }) => isFunction(node))
      .map(({ node }) => lineAt(source, rangeOf(node).end) - lineAt(source, rangeOf(node).start) + 1),
    complexities: Array.from(groupBy(scored, ({ owner }) => owner).values(), (own) =>
      own.reduce((sum, { points }) => sum + points, 0),
    ),
  };
}

function pointsFor(place: Place, depth: number): number {
  const { node, parent, key } = place;
  if (isElseIf(place)) return 1;
  const forElse = Number(parent.type === "IfStatement" && key === "alternate");
  if (NESTS.test(node.type)) return forElse + 1 + depth;
  const startsChain =
    node.type === "LogicalExpression" &&
    !(parent.type === "LogicalExpression" && parent.operator === node.operator);
  const jumpsFar =
    (node.type === "BreakStatement" || node.type === "ContinueStatement") && Boolean(node.label);
  return forElse + Number(startsChain || jumpsFar);
}

function isElseIf({ node, parent, key }: Place): boolean {
  return node.type === "IfStatement" && parent.type === "IfStatement" && key === "alternate";
}

function isFunction(node: Node): boolean {
  return "params" in node && "body" in node;
}
