import { RegExpParser, type AST } from "@eslint-community/regexpp";
import type { Chance } from "../chance";

const SETS = { digit: "0123456789", space: " ", word: "abcxyz019_", any: "abc1 -." };
const OTHERS = "a1 -.,xA/";
const OF_MANY_KINDS = [..."aZéÉ1٣ _-.$+\u0301中😀"];
/** How far into a range of characters a sample may lie. It spans ASCII, where `A-z` hides six marks. */
const MAX_OFFSET = 128;

export type Pattern = AST.Pattern;

export function parsePattern(source: string, flags: string): Pattern | undefined {
  try {
    return new RegExpParser().parsePattern(source, 0, source.length, { unicode: flags.includes("u") });
  } catch {
    return undefined;
  }
}

/**
 * A short text that is likely to match. fast-check's `stringMatching` refuses flags, word boundaries
 * and lookarounds, which most real patterns have. Here they are passed over.
 */
export function sampleOf(node: AST.Node, chance: Chance): string {
  switch (node.type) {
    case "Pattern":
    case "Group":
    case "CapturingGroup":
      return sampleOf(chance.pick(node.alternatives) as AST.Node, chance);
    case "Alternative":
      return node.elements.map((element) => sampleOf(element, chance)).join("");
    case "Quantifier": {
      const count = Math.min(node.max, 40, node.min + chance.one(0, 0, 0, 1, 1, 2));
      return Array.from({ length: count }, () => sampleOf(node.element, chance)).join("");
    }
    case "Character":
      return String.fromCodePoint(node.value);
    case "CharacterClassRange":
      return String.fromCodePoint(
        node.min.value + chance.below(Math.min(node.max.value - node.min.value + 1, MAX_OFFSET)),
      );
    case "CharacterClass":
      if (node.negate) return chance.pick([...OTHERS].filter((each) => !node.raw.includes(each))) ?? "";
      return node.elements.length === 0
        ? ""
        : sampleOf(chance.pick<AST.Node>(node.elements) as AST.Node, chance);
    case "CharacterSet":
      if (node.kind === "property")
        return chance.pick(OF_MANY_KINDS.filter((each) => new RegExp(node.raw, "u").test(each))) ?? "";
      return chance.pick([...("negate" in node && node.negate ? OTHERS : SETS[node.kind])]) ?? "";
    default:
      return "";
  }
}
