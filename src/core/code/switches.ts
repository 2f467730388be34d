// Compiling a whole file for each mutant took two fifths of the time on 2,000 lines. So a file is compiled once, with a switch for each.
import type { Node } from "@babel/types";
import { groupBy } from "../group-by";
import { applyEdits, type Edit } from "./edits";
import { mutatedPart, type Mutant } from "./mutants";
import { probesFor, regionFinder, SWITCHES, type Region, type TracedCode } from "./regions";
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

/** Evaluating these once more changes nothing. */
const HAS_NO_EFFECT =
  /^(?:(?:Binary|Logical|Unary|Conditional|(?:Optional)?Member|This|Parenthesized|TSNonNull|TSAs)Expression|Identifier|PrivateName|(?:Numeric|String|Boolean|Null|BigInt|Template)Literal|TemplateElement)$/;

interface Outline {
  readonly places: ReadonlyMap<Node, Place>;
  readonly regionAt: (node: Node) => Region | undefined;
}

export interface Switch {
  readonly number: number;
  /** A scouting run tells whether this mutant would have changed any value. */
  readonly isScouted: boolean;
}

/**
 * The traced file with these mutants in it, all turned off. They must be in the order of `mutantsOf`. Each is added to
 * `switches`, unless it must be compiled by itself.
 */
export function withSwitches(
  code: TracedCode,
  mutants: readonly Mutant[],
  switches: Map<Mutant, Switch>,
): string {
  const places = new Map(placesIn(code.program).map((place) => [place.node, place]));
  const outline = { places, regionAt: regionFinder(code) };
  const sites = [...groupBy(mutants, (mutant) => siteOf(mutant, places))];
  const edits = sites.flatMap(([site, own]) => {
    if (site === undefined) return [];
    const first = switches.size;
    const isScouted = hasNoEffect(site);
    for (const mutant of own) switches.set(mutant, { number: switches.size, isScouted });
    if (isScouted) return scoutedSwitch(site, own, first, places.get(site) as Place);
    return own.map((mutant, index) => plainSwitch(site, mutant, first + index, outline));
  });
  return applyEdits(code.source, [...probesFor(code.regions), ...edits]);
}

/** The statement or the expression that a mutant's switch stands before. */
function siteOf({ node, code }: Mutant, places: ReadonlyMap<Node, Place>): Node | undefined {
  if (code.file.endsWith(".json")) return undefined;
  // A switch cannot take away an `else`.
  if (node.type === "IfStatement") return undefined;
  // TypeScript looks for `super()` at the top level of a constructor.
  if (node.type.endsWith("Statement")) return /^super\s*\(/.test(textOf(code, node)) ? undefined : node;
  const whole = wholeExpressionAround(node, places);
  return whole && textOf(code, whole).length <= MAX_COPIED ? whole : undefined;
}

function plainSwitch(site: Node, mutant: Mutant, number: number, { regionAt }: Outline): Edit {
  const isOn = `${SWITCHES}.on===${number}`;
  if (site.type === "BlockStatement") return before(site.body[0] as Node, `if(${isOn})return;`);
  if (site.type.endsWith("Statement")) return before(site, `if(${isOn})${mutant.text}else `);
  const inner = placesIn(site).flatMap((place) => regionAt(place.node) ?? []);
  return before(site, ` ${isOn}?${mutatedPart(mutant, rangeOf(site), inner)}:`);
}

/** All of an expression's mutants go in one function, so that a run can try each of them beside the original. */
function scoutedSwitch(site: Node, mutants: readonly Mutant[], first: number, { parent, key }: Place): Edit {
  const last = first + mutants.length - 1;
  const variants = mutants.map(
    (mutant, index) => `__mutant===${first + index}?${mutatedPart(mutant, rangeOf(site), [])}:`,
  );
  const original = textOf((mutants[0] as Mutant).code, site);
  const isTest = key === "test" && parent.type !== "SwitchCase";
  const picks = `${SWITCHES}.picks(${first},${last},${isTest},(__mutant)=>(${variants.join("")}${original}))`;
  const isAsked = `${SWITCHES}.on>=${first}&&${SWITCHES}.on<=${last}||${SWITCHES}.infected`;
  // What may start a statement must not start with a bracket, which would join it to the line before.
  return before(site, ` true&&(${isAsked})&&${picks}?${SWITCHES}.picked:`);
}

function hasNoEffect(site: Node): boolean {
  return (
    HAS_NO_EFFECT.test(site.type) &&
    [site, ...placesIn(site).map(({ node }) => node)].every(
      (node) => HAS_NO_EFFECT.test(node.type) && !("operator" in node && node.operator === "delete"),
    )
  );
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
