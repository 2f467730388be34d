// Probes that steer a search: which way each branch went, and what was compared.
import type { Node } from "@babel/types";
import type { Edit } from "./edits";
import { PROBE, probesFor, type TracedCode } from "./regions";
import { placesIn, rangeOf, type Place, type Range } from "./syntax";

/** Each probe has this many marks to itself, from its id on. */
const MARKS_PER_PROBE = 8;

/** One way that the code can go. They are the ways that Jest's coverage counts. */
export interface Branch extends Range {
  readonly mark: number;
  /** It is the way past an `if` with no `else`, and its range is that of the test. */
  readonly isSkip?: boolean;
}

export interface SteeredCode {
  readonly code: TracedCode;
  readonly edits: readonly Edit[];
  readonly branches: readonly Branch[];
  /** Where each of its probes stands. */
  readonly offsets: ReadonlyMap<number, number>;
}

interface Wrapper extends Range {
  readonly opening: string;
  readonly closing: string;
}

const COMPARISON = /^(?:[<>]=?|[!=]==?)$/;
const TAKES_OPERAND =
  /^(?:match(?:All)?|replace(?:All)?|search|split|startsWith|endsWith|includes|(?:last)?[iI]ndexOf|has|get)$/;

/** Adds to each file's own probes. Their ids follow those of all the regions. */
export function steer(files: readonly TracedCode[]): SteeredCode[] {
  let nextId = files.reduce((count, { regions }) => count + regions.length, 0);
  return files.map((code) => {
    const [wrappers, branches]: [Wrapper[], Branch[]] = [[], []];
    const offsets = new Map(code.regions.map(({ id, start }) => [id, start]));
    const idFor = (node: Node): number => {
      offsets.set(nextId, rangeOf(node).start);
      return (nextId += MARKS_PER_PROBE) - MARKS_PER_PROBE;
    };
    const wrap = (node: Node, method: string, id = idFor(node)): number => {
      wrappers.push({ ...rangeOf(node), opening: ` ${PROBE}.${method}(${id},(`, closing: "))" });
      return id;
    };
    const branch = (mark: number, node: Node): void => void branches.push({ mark, ...rangeOf(node) });

    for (const place of code.file.endsWith(".json") ? [] : placesIn(code.program)) {
      const { node, parent } = place;
      if (isAlternative(place)) {
        const id = idFor(node);
        wrappers.push({ ...rangeOf(node), ...marking(id, place) });
        branch(id, node);
      }
      if (node.type === "IfStatement") {
        const id = wrap(node.test, "test");
        branch(id, node.consequent);
        if (node.alternate) branch(id + 1, node.alternate);
        else branches.push({ mark: id + 1, ...rangeOf(node.test), isSkip: true });
      } else if (node.type === "SwitchCase") {
        const [id, end] = [idFor(node), node.consequent[0]?.start ?? rangeOf(node).end];
        wrappers.push({ start: end, end, opening: `${PROBE}.mark(${id});`, closing: "" });
        branch(id, node);
        if (node.test && parent.type === "SwitchStatement") wrap(node.test, "option");
      } else if (node.type === "SwitchStatement") wrap(node.discriminant, "choose");
      else if (node.type === "BinaryExpression" && COMPARISON.test(node.operator))
        wrap(node.right, /^[<>]/.test(node.operator) ? "bound" : "right", wrap(node.left, "left"));
      else if (node.type === "CallExpression")
        for (const operand of operandsOf(node)) wrap(operand, "operand");
    }
    return { code, branches, offsets, edits: editsFor(code, wrappers) };
  });
}

function isAlternative({ node, parent, key }: Place): boolean {
  if (parent.type === "ConditionalExpression") return key !== "test";
  if (parent.type === "AssignmentPattern") return key === "right";
  return parent.type === "LogicalExpression" && withoutParentheses(node).type !== "LogicalExpression";
}

/** What may start a statement must not start with a bracket, which would join it to the line before. */
function marking(id: number, { key }: Place): Pick<Wrapper, "opening" | "closing"> {
  return key === "left"
    ? { opening: ` ${PROBE}.pass(${PROBE}.mark(${id}),(`, closing: "))" }
    : { opening: ` (${PROBE}.mark(${id}),`, closing: ")" };
}

function withoutParentheses(node: Node): Node {
  return node.type === "ParenthesizedExpression" ? withoutParentheses(node.expression) : node;
}

/** The pattern or text that a call looks for. */
function operandsOf({ callee, arguments: [first] }: Extract<Node, { type: "CallExpression" }>): Node[] {
  if (
    callee.type !== "MemberExpression" ||
    callee.property.type !== "Identifier" ||
    callee.object.type === "Super"
  )
    return [];
  if (/^(?:test|exec)$/.test(callee.property.name)) return [callee.object];
  return TAKES_OPERAND.test(callee.property.name) && first && first.type !== "SpreadElement" ? [first] : [];
}

/** At one offset, what ends there comes first, and of what starts there, the outermost. */
function editsFor({ regions }: TracedCode, wrappers: readonly Wrapper[]): Edit[] {
  const own = regions.map((region): Wrapper => {
    const [closing, opening] = probesFor([region]);
    return { ...region, opening: opening?.text ?? "", closing: closing?.text ?? "" };
  });
  const width = ({ start, end }: Range): number => end - start || Infinity;
  const all = [...own, ...wrappers].sort((a, b) => a.start - b.start || width(b) - width(a) || 0);
  return [
    ...all.map(({ end, closing }) => ({ start: end, end, text: closing })).reverse(),
    ...all.map(({ start, opening }) => ({ start, end: start, text: opening })),
  ];
}
