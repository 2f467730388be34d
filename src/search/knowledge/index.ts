// All that a search can learn before anything runs.
import type { Node } from "@babel/types";
import type { SteeredCode } from "../../core/code/branches";
import { parseCode, type Code } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import { literally } from "../../core/literally";
import { isInside } from "../../core/paths";
import { expressionAt } from "../../core/script/read-script";
import { callback, partsOf, scalar, type Expression } from "../../core/script/script";
import { readSource } from "../../run/loader/files";
import type { Tree } from "../../run/versions/tree";
import { namesDeclaredBy } from "./nodes";
import { textsOf } from "./project-texts";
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
  readonly usesDates: boolean;
  readonly readsClock: boolean;
  /** The sizes of its batches and pages. */
  readonly sizes: readonly number[];
  /** Whether the code takes the result of a function of this name for a promise. */
  readonly isAwaited: (name: string) => boolean;
}

const examplesByTree = new WeakMap<Tree, Knowledge["examples"]>();

const MAX_EXAMPLE = 400;
const FUNCTION = /^(?:async\s+)?(?:function\b|\([^()]*\)\s*=>|\w+\s*=>)/;
const SURROUNDING = /\bprocess\.(?:argv\b|env\.\w+)/g;
/** Brackets, with up to two more levels inside. */
const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const SIZE = /\b\w*(?:batch|chunk|page|limit|size)\w*\s*[=:]\s*(\d{1,3})\b/gi;

export function knowledgeOf(
  tree: Tree,
  steered: readonly SteeredCode[],
  changed: readonly Node[] = [],
  oldTree = tree,
): Knowledge {
  const code = steered.map((each) => each.code);
  const mentions = (pattern: RegExp): boolean => code.some(({ source }) => pattern.test(source));
  const { texts, declarations } = textsOf(tree);
  // A comparison may drive many modules of one tree.
  const examples = examplesByTree.get(tree) ?? examplesIn(texts.map(({ text }) => text));
  examplesByTree.set(tree, examples);
  const sizes = code.flatMap(({ source }) => Array.from(source.matchAll(SIZE), ([, size]) => Number(size)));
  const locals = new Set(code.filter(({ source }) => !/\bexports?\b/.test(source)).flatMap(topLevelNamesOf));
  return {
    usage: new Usage(code, changed),
    signatures: new Signatures(
      steered,
      declarations.flatMap((file) => parseCode(file, readSource(file)) ?? []),
      ({ file }) =>
        oldTree.root !== tree.root &&
        isInside(file, oldTree.root) &&
        !(isInside(tree.root, oldTree.root) && isInside(file, tree.root)),
    ),
    examples,
    isAwaited: (name) =>
      mentions(
        new RegExp(
          String.raw`\bawait\s(?:[\w$.?!\s]|${ARGUMENTS})*\b${literally(name)}\(|\b${literally(name)}${ARGUMENTS}\s*\.(?:then|catch)\(`,
        ),
      ),
    surroundings: [...new Set(code.flatMap(({ source }) => source.match(SURROUNDING) ?? []))],
    isLocal: (name) => locals.has(name),
    drawsAtRandom: mentions(/Math\.random/),
    waits: mentions(/\bset(?:Timeout|Interval)\b|\bfs\b|node:/),
    usesDates: mentions(/\bDate\b|\.get(?:UTC)?(?:Date|Day|Hours|Month|FullYear)\(/),
    readsClock: mentions(/\bDate\.now\(|\bnew Date\(\)/),
    sizes: [...new Set(sizes)].filter((size) => size > 1).slice(0, 2),
  };
}

function topLevelNamesOf({ program }: Code): string[] {
  return program.body.filter(({ type }) => type !== "ImportDeclaration").flatMap(namesDeclaredBy);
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
