// A cases file's imports may need its DOM, its folder, its variables, its mocks or contained effects, before the file can say that it has them.
import type { Node } from "@babel/types";
import type { Settings } from "../../core/plan";
import { attempt } from "../../core/print/reflection";
import { DATABASES, EDGE_STEPS, type EdgeName } from "../../core/script/edges";
import { readSource } from "../loader/files";
import type { CasesSource } from "../runner";
import { kindFor, type ProcessKind } from "../sandbox/process-kind";

/** The kind of process that a cases file must be opened or run in. */
export function kindOf({ path, borrowed, settings, release }: CasesSource): ProcessKind {
  if (settings) return kindFor(settings);
  // One that cannot be read is reported when it is opened.
  const source = borrowed ?? attempt(() => readSource(path));
  if (typeof source !== "string") return "open";
  // The parser takes long to load, and only this one field matters here.
  return kindFor({
    ...(/\beffects\b/.test(source) ? writtenSettings(path, source) : defaultsOf(source)),
    release,
  });
}

function defaultsOf(source: string): Settings {
  const usesCalls = /\bcalls\(/.test(source) && source.includes("golden-assay");
  return usesCalls ? { inputKind: "script", effects: "contained", clock: "virtual" } : {};
}

/** The settings that a cases file spells out as plain strings. */
export function writtenSettings(file: string, source: string): Settings {
  const defaults = defaultsOf(source);
  if (!/\b(?:env|environment|cwd|effects|mock|edge|databases|files)["']?\s*[:,}]/.test(source))
    return defaults;
  const { parseCode, placesIn } =
    require("../../core/code/syntax") as typeof import("../../core/code/syntax");
  const program = parseCode(file, source)?.program;
  const places = program ? placesIn(program) : [];
  const definition = places.find(isDefinition)?.node;
  const valueOf = (name: string): Node | undefined => {
    const field =
      definition?.type === "ObjectExpression"
        ? definition.properties.find((each) => keyOf(each) === name)
        : undefined;
    return field?.type === "ObjectProperty" ? field.value : undefined;
  };
  const written = (name: string): string | undefined => {
    const value = valueOf(name);
    return value?.type === "StringLiteral" ? value.value : undefined;
  };
  const mock = valueOf("mock");
  const effects = written("effects") ?? defaults.effects;
  const [edge, databases] = [written("edge"), valueOf("databases")];
  const surroundings = defaults.inputKind && {
    edge: Object.keys(EDGE_STEPS).find((name): name is EdgeName => name === edge),
    databases:
      databases?.type === "ArrayExpression"
        ? DATABASES.filter((name) =>
            databases.elements.some((each) => each?.type === "StringLiteral" && each.value === name),
          )
        : undefined,
    files: stringsIn(valueOf("files")),
  };
  return {
    ...defaults,
    ...surroundings,
    effects: effects === "contained" ? effects : undefined,
    mocks: mock && keysOf(mock, places),
    cwd: written("cwd"),
    env: stringsIn(valueOf("env")),
    environment: written("environment") === "jsdom" || surroundings?.edge === "react" ? "jsdom" : undefined,
  };
}

/** Those of an object that is written out, there or in a variable. */
function keysOf(value: Node, places: readonly { node: Node }[]): string[] {
  const [declared] = places.flatMap(({ node }) =>
    node.type === "VariableDeclarator" &&
    node.id.type === "Identifier" &&
    value.type === "Identifier" &&
    node.id.name === value.name
      ? (node.init ?? [])
      : [],
  );
  const object = declared ?? value;
  if (object.type !== "ObjectExpression") return [];
  return object.properties.flatMap((each) =>
    "computed" in each && !each.computed ? (keyOf(each) ?? []) : [],
  );
}

function stringsIn(value: Node | undefined): Record<string, string> | undefined {
  if (value?.type !== "ObjectExpression") return undefined;
  return Object.fromEntries(
    value.properties.flatMap((each) =>
      each.type === "ObjectProperty" && each.value.type === "StringLiteral"
        ? [[keyOf(each), each.value.value]]
        : [],
    ),
  ) as Record<string, string>;
}

function isDefinition({ node, parent }: { node: Node; parent: Node }): boolean {
  if (node.type !== "ObjectExpression") return false;
  if (parent.type === "CallExpression") {
    const callee = parent.callee.type === "MemberExpression" ? parent.callee.property : parent.callee;
    // The first argument of `calls` is its subject, which may be an object too.
    if (callee.type === "Identifier" && callee.name === "calls") return parent.arguments[1] === node;
    if (parent.callee.type === "Identifier" && parent.callee.name === "cases") return true;
  }
  return node.properties.some((each) => keyOf(each) === "run");
}

function keyOf(node: Node): string | undefined {
  const key = "key" in node ? node.key : undefined;
  return key?.type === "Identifier" ? key.name : key?.type === "StringLiteral" ? key.value : undefined;
}
