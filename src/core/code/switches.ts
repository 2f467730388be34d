// Compiling a whole file for each mutant took two fifths of the time on 2,000 lines. So a file is compiled once, with a switch for each.
import type { Node } from "@babel/types";
import { applyEdits, type Edit } from "./edits";
import { mutatedPart, type Mutant } from "./mutants";
import { PROBE, probesFor, regionFinder, type Region, type TracedCode } from "./regions";
import { placesIn, rangeOf, textOf, type Place } from "./syntax";

/** An expression is copied for each of its mutants, so a long one would swell the file. */
const MAX_COPIED = 500;

const LIES_IN_AN_EXPRESSION =
  /^(?!.*(?:Function|Class)).*Expression$|^(?:JSX|ObjectProperty|Spread|Template)/;

/**
 * The fields where `a ? b : c` needs no brackets and changes no meaning. Those that the engine quotes in its errors,
 * such as a callee or what a loop walks, are left out.
 */
// prettier-ignore
const TAKES_ANY_EXPRESSION = new Set([
  "IfStatement.test", "WhileStatement.test", "DoWhileStatement.test", "ForStatement.test",
  "ExpressionStatement.expression", "ReturnStatement.argument", "ThrowStatement.argument",
  "ForStatement.update", "SwitchStatement.discriminant", "SwitchCase.test",
  "CallExpression.arguments", "OptionalCallExpression.arguments", "NewExpression.arguments",
  "ConditionalExpression.consequent", "ConditionalExpression.alternate", "ArrowFunctionExpression.body",
  "ArrayExpression.elements", "TemplateLiteral.expressions", "JSXExpressionContainer.expression",
  "ObjectProperty.value", "ClassProperty.value", "ClassPrivateProperty.value",
  "VariableDeclarator.init", "AssignmentExpression.right", "AssignmentPattern.right",
]);

interface Outline {
  readonly places: ReadonlyMap<Node, Place>;
  readonly regionAt: (node: Node) => Region | undefined;
}

export interface SwitchedCode {
  readonly source: string;
  /** The number that turns each mutant on. One that is missing must be compiled by itself. */
  readonly numbers: ReadonlyMap<Mutant, number>;
}

/** The traced file with these mutants in it, all turned off. They must be in the order of `mutantsOf`. */
export function withSwitches(code: TracedCode, mutants: readonly Mutant[]): SwitchedCode {
  const places = new Map(placesIn(code.program).map((place) => [place.node, place]));
  const outline = { places, regionAt: regionFinder(code) };
  const numbers = new Map<Mutant, number>();
  const switches = mutants.flatMap((mutant, number) => {
    const edit = switchFor(mutant, `${PROBE}.isOn(${number})`, outline);
    if (edit) numbers.set(mutant, number);
    return edit ?? [];
  });
  return { source: applyEdits(code.source, [...probesFor(code.regions), ...switches]), numbers };
}

function switchFor(mutant: Mutant, isOn: string, { places, regionAt }: Outline): Edit | undefined {
  const { node, code } = mutant;
  if (code.file.endsWith(".json")) return undefined;
  if (node.type === "BlockStatement") return node.body[0] && before(node.body[0], `if(${isOn})return;`);
  // TypeScript looks for `super()` at the top level of a constructor.
  if (node.type.endsWith("Statement"))
    return /^super\s*\(/.test(textOf(code, node)) ? undefined : before(node, `if(${isOn});else `);

  const whole = wholeExpressionAround(node, places);
  if (whole === undefined || textOf(code, whole).length > MAX_COPIED) return undefined;
  const inner = placesIn(whole).flatMap((place) => regionAt(place.node) ?? []);
  return before(whole, ` ${isOn}?${mutatedPart(mutant, rangeOf(whole), inner)}:`);
}

function wholeExpressionAround(node: Node, places: ReadonlyMap<Node, Place>): Node | undefined {
  const place = places.get(node);
  if (place === undefined || isInPattern(place, places)) return undefined;
  const { parent, key } = place;
  if (TAKES_ANY_EXPRESSION.has(`${parent.type}.${key}`) && !/^(?:Sequence|Spread)/.test(node.type))
    return node;
  return LIES_IN_AN_EXPRESSION.test(parent.type) ? wholeExpressionAround(parent, places) : undefined;
}

/** It is a part of a destructuring, or what is destructured. */
function isInPattern({ parent }: Place, places: ReadonlyMap<Node, Place>): boolean {
  if (parent.type === "ObjectProperty") return places.get(parent)?.parent.type === "ObjectPattern";
  const target =
    parent.type === "VariableDeclarator" ? parent.id : "left" in parent ? parent.left : undefined;
  return target?.type === "ObjectPattern" || target?.type === "ArrayPattern";
}

function before(node: Node, text: string): Edit {
  const { start } = rangeOf(node);
  return { start, end: start, text };
}
