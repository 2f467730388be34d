import { lazy } from "../lazy";
import { applyEdits, type Edit } from "./edits";

const regexpp = lazy(
  () => require("@eslint-community/regexpp") as typeof import("@eslint-community/regexpp"),
);

/** A regular expression's literal with one small change, in every way. */
export function regexMutations(literal: string): string[] {
  const edits: Edit[] = [];
  const change = ({ start, end }: { start: number; end: number }, ...texts: string[]): void =>
    void edits.push(...texts.map((text) => ({ start, end, text })));
  try {
    regexpp().visitRegExpAST(regexpp().parseRegExpLiteral(literal), {
      onAssertionEnter: (node) => change(node, "(?:)"),
      onAlternativeEnter(node) {
        if (node.parent.alternatives.length > 1) change(node, "(?!)");
      },
      onQuantifierEnter({ element, end, min, max, greedy }) {
        const counts = [
          [min === 0 ? 1 : min - 1, max],
          [min, max === Infinity ? Math.max(min, 1) : max + 1],
        ];
        change(
          { start: element.end, end },
          ...counts.map(([least = 0, most = 0]) => quantifier(least, most) + (greedy ? "" : "?")),
        );
      },
      onCharacterClassEnter: ({ start, negate }) =>
        change({ start: start + 1, end: start + 1 + Number(negate) }, negate ? "" : "^"),
      onCharacterSetEnter(node) {
        if (/^\\[dsw]$/i.test(node.raw))
          change(node, /[dsw]/.test(node.raw) ? node.raw.toUpperCase() : node.raw.toLowerCase());
      },
      onCharacterEnter(node) {
        // One character of each run stands for all of it.
        const { parent } = node;
        const previous =
          parent.type === "Alternative" ? parent.elements[parent.elements.indexOf(node) - 1] : undefined;
        if (parent.type === "Alternative" && previous?.type !== "Character") change(node, "(?:)");
      },
      onFlagsEnter: (node) =>
        change(
          node,
          ...[..."gims"].filter((flag) => node.raw.includes(flag)).map((flag) => node.raw.replace(flag, "")),
        ),
    });
  } catch {
    // The engine that runs the code may know syntax that the parser does not.
    return [];
  }
  return edits
    .map((edit) =>
      applyEdits(literal, [edit])
        .replace(/(?<!\\)\(\?:\)(?![*+?{])/, "")
        .replace(/^\/\//, "/(?:)/"),
    )
    .filter(isValid);
}

function quantifier(least: number, most: number): string {
  if (most === Infinity) return ["*", "+"][least] ?? `{${least},}`;
  return least === 1 && most === 1 ? "{1}" : least === 0 && most === 1 ? "?" : `{${least},${most}}`;
}

function isValid(literal: string): boolean {
  try {
    regexpp().validateRegExpLiteral(literal);
    return true;
  } catch {
    return false;
  }
}
