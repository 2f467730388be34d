import fs from "node:fs";
import path from "node:path";
import { parseCode, placesIn, type Code } from "../../core/code/syntax";
import { UserError } from "../../core/errors";
import { isSourceFile, readSource } from "../../run/loader/files";
import { describeLoadFailure } from "../../run/loader/load-error";
import type { Sources } from "../../run/loader/sources";
import { isCasesFile } from "../../suites/project";
import { pathOf } from "./names";

const DECLARATION_FILE = /\.d\.[cm]?ts$/;
const USE_COMMAND = 'To test a whole program: assay init --command "program arguments"';

/** Parses the module that the user named, or says why it cannot be put under test. */
export function readModule(name: string, sources: Sources): Code {
  const { root } = sources.tree;
  const file = path.resolve(root, name);
  const problem = problemWith(file);
  if (problem !== undefined) throw new UserError(`${name}: ${problem}`);
  const source = readSource(file);
  try {
    // The loader's own compiler finds now whatever would crash the first check.
    sources.get({ file, query: "", isNative: false });
  } catch (error) {
    throw new UserError(describeLoadFailure(error, root));
  }
  const code = parseCode(file, source);
  if (code === undefined) throw new UserError(`${name}: its syntax cannot be read. ${USE_COMMAND}`);
  return code;
}

export function requireNoExit({ program }: Code, name: string): void {
  const exit = placesIn(program).find(({ node }) => pathOf(node)?.join(".") === "process.exit");
  if (exit === undefined) return;
  throw new UserError(
    `${name}:${exit.node.loc?.start.line}: a script that calls process.exit needs a process of its own. ${USE_COMMAND}`,
  );
}

function problemWith(file: string): string | undefined {
  if (!fs.existsSync(file)) return "there is no such file";
  if (!fs.statSync(file).isFile()) return "it is a folder. Name one module in it.";
  if (!isSourceFile(file)) return `it is not TypeScript or JavaScript. ${USE_COMMAND}`;
  if (DECLARATION_FILE.test(file)) return "it holds only types. Name the module that it describes.";
  return isCasesFile(file) ? "it is a cases file already. To run it: assay check" : undefined;
}
