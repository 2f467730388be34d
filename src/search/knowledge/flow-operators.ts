// What an operator asks of its operands.
import type { Node } from "@babel/types";
import { Demand, type Use } from "./demands";
import type { Maybe, Reading } from "./flow-reading";
import { nameOf } from "./nodes";

export const TYPE_NAMES = new Map<string | undefined, Use>([
  ["number", "likely number"],
  ["integer", "likely number"],
  ["finite", "likely number"],
  ["nan", "likely number"],
  ["string", "likely string"],
  ["boolean", "likely boolean"],
  ["function", "likely function"],
  ["array", "likely list"],
  ["object", "likely dictionary"],
  ["date", "likely Date"],
]);

export function readChoice(reading: Reading, operator: string, left: Node, right: Node): Demand {
  const result = new Demand();
  const first = reading.read(left).use(operator === "??" ? "optional" : "condition");
  reading.read(right).flowTo(result);
  if (operator !== "&&") reading.constants.suggest(first.flowTo(result), right);
  return result;
}

export function readOperation(reading: Reading, operator: string, left: Node, right: Node): Demand {
  const [first, second, result] = [reading.read(left), reading.read(right), new Demand()];
  if (operator === "instanceof")
    first.use("tested", TYPE_NAMES.get(nameOf(right)?.toLowerCase()) ?? "tested");
  else if (operator === "in") {
    reading.constants.suggestKeys(first, right);
    second.use("likely dictionary");
    if (left.type === "StringLiteral") second.part(`.${left.value}`).use("read", "optional");
  } else {
    const [firstGives, secondGives] = [kindOf(reading, left, first), kindOf(reading, right, second)];
    for (const [node, value, other, gives] of [
      [left, first, right, secondGives],
      [right, second, left, firstGives],
    ] as const) {
      if (/^(?:[=!]==?|[<>]=?)$/.test(operator)) noteComparison(reading, node, value, other);
      if (/^[=!]==?$/.test(operator)) value.nameAs(nameOf(other));
      if (/^(?:[=!]==?|\+)$/.test(operator)) {
        if (gives) value.use(`likely ${gives}`);
        else if (operator === "+") value.use("likely number", "likely string");
      } else if (/^(?:[<>]=?|-)$/.test(operator))
        // Dates can be compared and subtracted too.
        value.use(gives === "number" ? "number" : `likely ${gives ?? "number"}`);
      else value.use("number");
    }
    if (operator === "+")
      result.gives = [firstGives, secondGives].includes("string") ? "string" : (firstGives ?? secondGives);
    else if (/^(?:[-*/%&|^]|\*\*|<<|>>>?)$/.test(operator)) result.gives = "number";
  }
  return result;
}

function kindOf(reading: Reading, node: Node, value: Demand): Demand["gives"] {
  return value.gives ?? (reading.constants.find(node)?.type === "NumericLiteral" ? "number" : undefined);
}

export function noteComparison(reading: Reading, node: Node, value: Demand, other: Maybe): void {
  const known = reading.constants.find(other);
  if (node.type === "UnaryExpression" && node.operator === "typeof") {
    const name = known?.type === "StringLiteral" ? known.value : undefined;
    const use = name === "undefined" ? "optional" : TYPE_NAMES.get(name);
    if (use && nameOf(node.argument)) reading.read(node.argument).use(use);
  } else if (known?.type === "NullLiteral" || (other?.type === "Identifier" && other.name === "undefined"))
    value.use("optional");
  else if (known?.type !== "ObjectExpression") reading.constants.suggest(value, known);
}
