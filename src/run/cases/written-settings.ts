// A cases file's imports may need its DOM, its folder or contained effects, before the file can say that it has them.
import type { Node } from "@babel/types";
import type { Settings } from "../../core/plan";

/** The `environment`, `cwd` and `effects` that a cases file spells out as plain strings. */
export function writtenSettings(file: string, source: string): Settings {
  const isScripted = /\bcalls\(/.test(source) && source.includes("golden-assay");
  const defaults: Settings = isScripted ? { effects: "contained", clock: "virtual" } : {};
  if (!/\b(?:environment|cwd|effects)["']?\s*:/.test(source)) return defaults;
  const { parseCode, placesIn } =
    require("../../core/code/syntax") as typeof import("../../core/code/syntax");
  const program = parseCode(file, source)?.program;
  const definition = (program ? placesIn(program) : []).find(isDefinition)?.node;
  const written = (name: string): string | undefined => {
    const field =
      definition?.type === "ObjectExpression"
        ? definition.properties.find((each) => keyOf(each) === name)
        : undefined;
    return field?.type === "ObjectProperty" && field.value.type === "StringLiteral"
      ? field.value.value
      : undefined;
  };
  const effects = written("effects") ?? defaults.effects;
  return {
    ...defaults,
    effects: effects === "contained" ? effects : undefined,
    cwd: written("cwd"),
    environment: written("environment") === "jsdom" ? "jsdom" : undefined,
  };
}

function isDefinition({ node, parent }: { node: Node; parent: Node }): boolean {
  if (node.type !== "ObjectExpression") return false;
  const isArgument =
    parent.type === "CallExpression" &&
    parent.callee.type === "Identifier" &&
    /^(?:cases|calls)$/.test(parent.callee.name);
  return isArgument || node.properties.some((each) => keyOf(each) === "run");
}

function keyOf(node: Node): string | undefined {
  const key = "key" in node ? node.key : undefined;
  return key?.type === "Identifier" ? key.name : key?.type === "StringLiteral" ? key.value : undefined;
}
