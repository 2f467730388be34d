// All that a search can learn before anything runs.
import fs from "node:fs";
import path from "node:path";
import type { Node } from "@babel/types";
import { globSync } from "tinyglobby";
import type { SteeredCode } from "../../core/code/branches";
import { parseCode, placesIn, type Code } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import { literally } from "../../core/literally";
import { expressionAt } from "../../core/script/read-script";
import { callback, partsOf, scalar, type Expression } from "../../core/script/script";
import { isTypeScript, readSource } from "../../run/loader/files";
import { Sources } from "../../run/loader/sources";
import { KnownSecrets } from "../../run/secrets/known-secrets";
import type { Tree } from "../../run/versions/tree";
import { isCasesFile } from "../../suites/project";
import { Signatures } from "./signatures";
import { Usage } from "./usage";

export interface Knowledge {
  readonly usage: Usage;
  readonly signatures: Signatures;
  /** The arguments that people have written out, in the README or the project's code, by the name of what they called. */
  readonly examples: ReadonlyMap<string, readonly (readonly Expression[])[]>;
  /** What the code reads of its process: `process.argv`, and variables such as `process.env.HOME`. */
  readonly surroundings: readonly string[];
  /** Whether a name belongs to a script that exports nothing, and so is no caller's to read. */
  readonly isLocal: (name: string) => boolean;
  readonly drawsAtRandom: boolean;
  readonly waits: boolean;
  /** Whether the code takes the result of a function of this name for a promise. */
  readonly isAwaited: (name: string) => boolean;
}

interface Written extends Pick<Knowledge, "examples"> {
  readonly declarations: readonly string[];
  readonly sources: Sources;
}

const writtenByTree = new WeakMap<Tree, Written>();

const MAX_FILES = 200;
const MAX_BYTES = 500_000;
const MAX_EXAMPLE = 400;
const FUNCTION = /^(?:async\s+)?(?:function\b|\([^()]*\)\s*=>|\w+\s*=>)/;
const SURROUNDING = /\bprocess\.(?:argv\b|env\.\w+)/g;
const IGNORED = ["**/node_modules/**", "**/*.min.js", "**/coverage/**"];

export function knowledgeOf(
  tree: Tree,
  steered: readonly SteeredCode[],
  changed: readonly Node[] = [],
): Knowledge {
  const code = steered.map((each) => each.code);
  const mentions = (pattern: RegExp): boolean => code.some(({ source }) => pattern.test(source));
  const { examples, declarations, sources } = writtenIn(tree);
  const locals = new Set(code.filter(({ source }) => !/\bexports?\b/.test(source)).flatMap(topLevelNamesOf));
  return {
    usage: new Usage(code, changed),
    signatures: new Signatures(steered, typeFilesFor(code, declarations, sources)),
    examples,
    isAwaited: (name) =>
      mentions(
        new RegExp(
          String.raw`\bawait\b[^;\n]*\b${literally(name)}\(|\b${literally(name)}\([^;]*?\)\s*\.(?:then|catch)\(`,
        ),
      ),
    surroundings: [...new Set(code.flatMap(({ source }) => source.match(SURROUNDING) ?? []))],
    isLocal: (name) => locals.has(name),
    drawsAtRandom: mentions(/Math\.random/),
    waits: mentions(/\bset(?:Timeout|Interval)\b|\bfs\b|node:/),
  };
}

/** A comparison may drive many modules of one tree, which is read only once. */
function writtenIn(tree: Tree): Written {
  const known = writtenByTree.get(tree);
  if (known) return known;
  const options = { ignore: IGNORED, deep: 4, caseSensitiveMatch: false, followSymbolicLinks: false };
  const nearby = (pattern: string): string[] =>
    globSync(pattern, { ...options, cwd: tree.root })
      .sort()
      .map((file) => path.resolve(tree.root, file))
      .filter((file) => !isCasesFile(file))
      .slice(0, MAX_FILES)
      .filter((file) => fs.statSync(file).size <= MAX_BYTES);
  const secrets = new KnownSecrets(tree, {});
  const texts = [...nearby("**/*.md"), ...nearby("**/*.{js,jsx,ts,tsx,mjs,cjs}")]
    .filter((file) => !/changelog|history/i.test(path.basename(file)))
    .map((file) => secrets.masked(file) ?? readSource(file));
  const written = {
    examples: examplesIn(texts),
    declarations: nearby("**/*.d.{ts,mts,cts}"),
    sources: new Sources(tree),
  };
  writtenByTree.set(tree, written);
  return written;
}

function topLevelNamesOf({ program }: Code): string[] {
  const targets = program.body.flatMap((node): (Node | null | undefined)[] =>
    node.type === "VariableDeclaration"
      ? node.declarations.map(({ id }) => id)
      : "id" in node
        ? [node.id]
        : [],
  );
  return targets
    .flatMap((target) => (target ? [target, ...placesIn(target).map(({ node }) => node)] : []))
    .flatMap((node) => (node.type === "Identifier" ? node.name : []));
}

/** Declaration files, and the files that are imported only for their types. */
function typeFilesFor(code: readonly Code[], declarations: readonly string[], sources: Sources): Code[] {
  const all = new Set(code.map(({ file }) => file));
  for (const file of all)
    for (const imported of isTypeScript(file) ? sources.importedBy(file) : [])
      if (isTypeScript(imported)) all.add(imported);
  const files = [...all];
  return [...new Set([...files.slice(code.length), ...declarations])].flatMap(
    (file) => parseCode(file, readSource(file)) ?? [],
  );
}

function examplesIn(texts: readonly string[]): Map<string, Expression[][]> {
  const examples = new Map<string, Expression[][]>();
  for (const text of texts) {
    const assigned = new Map<string, Expression>();
    for (const { 0: lead, 1: variable, 2: callee = "", index } of text.matchAll(
      /\b(?:(?:const|let|var) +(\w+) *= *(?=["'[{\d])|(\w+)\((?=\s*[^\s)]))/g,
    )) {
      const rest = text.slice(index + lead.length, index + MAX_EXAMPLE);
      const values = variable
        ? [expressionAt(rest.split(/;|\n\s*\n|\n(?=[\w`])/)[0] ?? "")]
        : argumentsIn(rest, assigned);
      const written = values.filter((value) => value !== undefined).filter(isWrittenOut);
      if (written.length === 0 || written.length < values.length) continue;
      if (variable) assigned.set(variable, written[0] as Expression);
      else addToGroup(examples, callee, written);
    }
  }
  return examples;
}

/** `text` starts just inside a call's bracket. It reads as far as the arguments are written out. */
function argumentsIn(text: string, assigned: ReadonlyMap<string, Expression>): Expression[] {
  if (!/^\s*["'[{\d/-]|^\s*(?:true|false|null)/.test(text) && !assigned.has(/\w+/.exec(text)?.[0] ?? ""))
    return [];
  for (const { 0: mark, index } of [...text.matchAll(/\)|,\s*(?=function|async|\(|\w+ =>)/g)].slice(0, 6)) {
    const found = expressionAt(`[${text.slice(0, index)}]`);
    if (found?.kind !== "list") continue;
    const items = found.items.map((item) =>
      item.kind === "name" ? (assigned.get(item.path.join()) ?? item) : item,
    );
    return FUNCTION.test(text.slice(index + mark.length)) ? [...items, callback(scalar(undefined))] : items;
  }
  return [];
}

function isWrittenOut(value: Expression): boolean {
  return partsOf([{ value }]).every(
    (part) => !("path" in part) || /^(?:Date|Map|Set|Buffer,from)$/.test(part.path.join()),
  );
}
