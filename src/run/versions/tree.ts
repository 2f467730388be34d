import fs from "node:fs";
import path from "node:path";
import { isInside } from "../../core/paths";
import type { Outcome, Output } from "../../core/outputs";

/** A folder of code: the working tree, a copy of a revision, or another folder. */
export interface Tree {
  readonly root: string;
  /** A folder whose installed packages serve where the tree has none. */
  readonly lender?: string;
  readonly copy?: Copy;
}

/** Where a copy of the project lies, and the folder that it is a copy of. */
export interface Copy {
  readonly at: string;
  readonly of: string;
}

/** A path into the original leads to today's code. This is the copy's own path for it. */
export function relocated({ copy }: Tree, file: string): string {
  if (copy === undefined || !path.isAbsolute(file) || !isInside(file, copy.of)) return file;
  const isAlreadyOurs = isInside(file, copy.at) && !isInside(copy.of, copy.at);
  return isAlreadyOurs ? file : path.join(copy.at, path.relative(copy.of, file));
}

/** Relocates each path in a value such as PATH or `--flag=path`, if the copy has it. */
export function relocatedValue(tree: Tree, value: string): string {
  if (tree.copy === undefined || !value.includes(tree.copy.of)) return value;
  return value.replace(new RegExp(`[^=${path.delimiter}]+`, "g"), (part) => {
    const own = relocated(tree, part);
    return fs.existsSync(own) ? own : part;
  });
}

export function relocatedVariables(tree: Tree, variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(variables).map(([name, value]) => [name, value && relocatedValue(tree, value)]),
  );
}

/** A copy prints its own path where the original would print another, and that is no change in behaviour. */
export function asIfInPlace({ copy }: Tree, outcome: Outcome): Outcome {
  if (copy === undefined) return outcome;
  const moved = (text: string): string =>
    [(folder: string) => folder, escapedAsJson, asInUrl].reduce(
      (result, spell) => result.replaceAll(spell(copy.at), () => spell(copy.of)),
      text,
    );
  if (outcome.kind === "crashed") return { ...outcome, reason: moved(outcome.reason) };
  const outputs = Array.from(outcome.outputs, ([name, output]): [string, Output] => [
    name,
    output.kind === "text" ? { ...output, text: moved(output.text) } : output,
  ]);
  return { ...outcome, outputs: new Map(outputs) };
}

function escapedAsJson(folder: string): string {
  return JSON.stringify(folder).slice(1, -1);
}

function asInUrl(folder: string): string {
  return encodeURI(folder.replaceAll("\\", "/"));
}
