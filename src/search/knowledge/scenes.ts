// The calls that the project's tests, documents and code really make of a module, with the set-up around them.
import { importsIn } from "../../core/code/imports";
import { parseCode, type Code } from "../../core/code/syntax";
import { attempt } from "../../core/print/reflection";
import { readScript } from "../../core/script/read-script";
import { namesUsedIn, type Script } from "../../core/script/script";
import { spellStep } from "../../core/script/spell";
import type { Tree } from "../../run/versions/tree";
import { codeOf, fileFor, linksOf } from "./links";
import { rankOf, textsOf } from "./project-texts";
import { SceneNames, type Use } from "./scene-names";
import { inParts, sliceOf } from "./scene-slice";
import { SceneWriter } from "./scene-writer";
import { straightLinesIn } from "./straight-lines";

export type { Use };

export interface Scene {
  readonly script: Script;
  readonly uses: readonly Use[];
}

const MAX_SCENES = 60;
/** A comparison keeps no script, so it can afford more. */
const MAX_FOCUSED = 300;
const MAX_STEPS = 24;
const MAX_CHARACTERS = 2500;
const MAX_HOPS = 3;
const FENCE = /^ *```+ *([\w-]*)[^\n]*\n(.*?)^ *```/gms;
const LANGUAGE = /^(?:[cm]?[jt]sx?|javascript|typescript|node|)$/i;
const PASSES_ON = /\bexport\s*(?:\*|\{|default\s+\w+\s*;?$)|\bexports\b/m;

const scenesByTree = new WeakMap<Tree, Map<string, Scene[]>>();

/** `name` is what scripts call the default export, or `module.exports`. Those that name a word in `focus` come first. */
export function scenesFor(tree: Tree, module: string, name: string, focus?: readonly string[]): Scene[] {
  const known = scenesByTree.get(tree) ?? new Map<string, Scene[]>();
  const key = JSON.stringify([module, name, focus]);
  const scenes = known.get(key) ?? findScenes(new SceneNames(tree, module, name), focus);
  scenesByTree.set(tree, known.set(key, scenes));
  return scenes;
}

function findScenes(names: SceneNames, focus?: readonly string[]): Scene[] {
  const most = focus ? MAX_FOCUSED : MAX_SCENES;
  const mentions = (text: string): number => focus?.filter((word) => text.includes(word)).length ?? 0;
  const { tree, module } = names;
  const { texts, sharedTextOf } = textsOf(tree);
  const scenes = new Map<string, Scene>();
  const add = (part: Script): void => {
    const steps = part.map((step) => spellStep(step));
    const text = steps.join("\n");
    if (steps.length === 0 || steps.length > MAX_STEPS || text.length > MAX_CHARACTERS) return;
    // Reading it back proves that it can be stored.
    const script = readScript(steps);
    scenes.set(text, {
      script,
      uses: [...new Set(namesUsedIn(script))].flatMap((name) => names.uses.get(name) ?? []),
    });
  };
  const ranked = texts
    .map((each) => ({ ...each, rank: rankOf(tree, each.file) - 3 * mentions(each.file + each.text) }))
    .sort((a, b) => a.rank - b.rank);
  for (const { file, text } of ranked) {
    if (scenes.size >= most) break;
    if (file === module || sharedTextOf(file) === undefined) continue;
    // Odd code costs only its own scenes.
    attempt(() => {
      const lines = /\.md$/i.test(file) ? linesInDocument(names, file, text) : linesInCode(names, file, text);
      for (const line of lines) attempt(() => inParts(sliceOf(line, names.own), MAX_STEPS).forEach(add));
    });
  }
  return [...scenes]
    .sort(([a], [b]) => mentions(b) - mentions(a))
    .slice(0, most)
    .map(([, scene]) => scene);
}

function linesInCode(names: SceneNames, file: string, text: string): Script[] {
  const code = leadsToModule(names, file, text) ? parseCode(file, text) : undefined;
  return code ? linesOf(code, new SceneWriter(names, file)) : [];
}

/** A block often leaves out its imports, or goes on with the variables of an earlier one. */
function linesInDocument(names: SceneNames, file: string, text: string): Script[] {
  let writer = new SceneWriter(names, file);
  for (const name of names.own)
    if (name !== "subject")
      writer.scope.set(
        name,
        writer.imported({ file: names.module, exported: name === names.name ? "default" : name }),
      );
  return [...text.matchAll(FENCE)].flatMap(([, language = "", block = ""]) => {
    const mayConcern = (): boolean =>
      block.match(/[\w$]+/g)?.some((word) => writer.scope.get(word)) === true ||
      leadsToModule(names, file, block);
    const code = LANGUAGE.test(language) && mayConcern() ? parseCode(`${file}.ts`, block) : undefined;
    if (!code) return [];
    const lines = linesOf(code, writer);
    writer = writer.fork();
    writer.steps.splice(0, Infinity, ...writer.steps.filter(({ target }) => target));
    return lines;
  });
}

function linesOf(code: Code, writer: SceneWriter): Script[] {
  // An import from a package hides any export of the same name.
  for (const node of code.program.body)
    if (node.type === "ImportDeclaration" && !node.source.value.startsWith("."))
      for (const { local } of node.specifiers) writer.bind(local, undefined);
  for (const [local, from] of linksOf(writer.names.tree, code).imports)
    writer.scope.set(local, writer.imported(from));
  return straightLinesIn(code.program, writer);
}

function leadsToModule(names: SceneNames, file: string, text: string): boolean {
  const { tree, module } = names;
  const passesOn = (each: string, hops: number): boolean => {
    if (each === module) return true;
    const source = textsOf(tree).sharedTextOf(each) ?? "";
    if (hops === MAX_HOPS || !PASSES_ON.test(source) || importsIn(source).length === 0) return false;
    const { exports, imports, stars } = linksOf(tree, codeOf(tree, each));
    const passed = [...exports.values()].flatMap((entry) =>
      "file" in entry ? entry.file : entry.type === "Identifier" ? (imports.get(entry.name)?.file ?? []) : [],
    );
    return [...new Set([...stars, ...passed])].some((next) => passesOn(next, hops + 1));
  };
  return importsIn(text)
    .flatMap((specifier) => fileFor(tree, specifier, file) ?? [])
    .some((each) => passesOn(each, 0));
}
