// A cases file's imports may need its DOM, its folder, its variables, its mocks or contained effects, before the file can say that it has them.
import type { Node } from "@babel/types";
import type { Place } from "../../core/code/syntax";
import { withDefaults } from "../../core/fields";
import type { Settings } from "../../core/plan";
import { attempt } from "../../core/print/reflection";
import { DATABASES, EDGE_STEPS, type EdgeName } from "../../core/script/edges";
import { readSource } from "../loader/files";
import type { CasesSource } from "../runner";
import { kindFor, type ProcessKind } from "../sandbox/process-kind";
import { configFileFor } from "./config";

/** The kind of process that a cases file must be opened or run in. */
export function kindOf({ path, borrowed, settings, release }: CasesSource): ProcessKind {
  if (settings) return kindFor(settings);
  // One that cannot be read is reported when it is opened.
  const source = borrowed ?? attempt(() => readSource(path));
  if (typeof source !== "string") return "open";
  // The parser takes long to load, and only this one field matters here.
  const mayHaveEffects = /\beffects\b/.test(source + configFor(path).text);
  return kindFor({
    ...(mayHaveEffects ? writtenSettings(path, source) : defaultsOf(source)),
    release,
  });
}

function defaultsOf(source: string): Settings {
  const usesCalls = /\bcalls\(/.test(source) && source.includes("golden-assay");
  return usesCalls ? { inputKind: "script", effects: "contained", clock: "virtual" } : {};
}

/** A fault in it is reported when it is loaded. */
function configFor(casesFile: string): { file: string; text: string } {
  const file = attempt(() => configFileFor(casesFile));
  const text = typeof file === "string" ? attempt(() => readSource(file)) : undefined;
  return typeof text === "string" ? { file: file as string, text } : { file: "", text: "" };
}

/** The settings that a cases file, or else the config, spells out as plain strings. */
export function writtenSettings(file: string, source: string): Settings {
  const [own, config] = [settingsIn(file, source, isDefinition, defaultsOf(source)), configFor(file)];
  return config.text === "" ? own : withDefaults(settingsIn(config.file, config.text, isExported, {}), own);
}

function settingsIn(
  file: string,
  source: string,
  holdsThem: (place: Place) => boolean,
  defaults: Settings,
): Settings {
  if (!/\b(?:env|environment|cwd|effects|mock|edge|databases|files)["']?\s*[:,}]/.test(source))
    return defaults;
  const { parseCode, placesIn } =
    require("../../core/code/syntax") as typeof import("../../core/code/syntax");
  const program = parseCode(file, source)?.program;
  const places = program ? placesIn(program) : [];
  const definition = places.find(holdsThem)?.node;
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
    effects: effects === "contained" || effects === "real" ? effects : undefined,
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

/** Whatever a config exports, or names as a `Config` or `config`. */
function isExported({ node, parent }: Place): boolean {
  const isNamed =
    parent.type === "VariableDeclarator" &&
    parent.id.type === "Identifier" &&
    /^config$/i.test(parent.id.name);
  return (
    node.type === "ObjectExpression" &&
    (isNamed || /^(?:ExportDefault|TSExportAssign|Assignment|TSSatisfies|TSAs)/.test(parent.type))
  );
}

function keyOf(node: Node): string | undefined {
  const key = "key" in node ? node.key : undefined;
  return key?.type === "Identifier" ? key.name : key?.type === "StringLiteral" ? key.value : undefined;
}
