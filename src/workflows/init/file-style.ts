// The language and module style that new files are written in.
import fs from "node:fs";
import path from "node:path";
import type { Program } from "@babel/types";
import { messageOf, UserError } from "../../core/errors";
import { isTypeScript, readSource } from "../../run/loader/files";
import { relativeName } from "../../core/paths";

export interface FileStyle {
  readonly extension: string;
  readonly isTyped: boolean;
  readonly syntax: "import" | "require";
  /** Whether Node takes the file for an ES module, whose imports need their endings. */
  readonly isNativeModule: boolean;
}

/** A cases file is written like the module that it imports. */
export function casesStyle(root: string, module: string, program: Program): FileStyle {
  const isTyped = isTypeScript(module);
  const extension = path.extname(module).replace(/x$/, "");
  const isNativeModule =
    extension.startsWith(".m") ||
    (!extension.startsWith(".c") && isModulePackage(root, path.dirname(module)));
  const usesImport = isTyped || isNativeModule || program.sourceType === "module";
  return { extension, isTyped, isNativeModule, syntax: usesImport ? "import" : "require" };
}

export function specifierFor(
  module: string,
  importer: string,
  { isTyped, isNativeModule }: Pick<FileStyle, "isTyped" | "isNativeModule">,
): string {
  const relative = relativeName(path.dirname(importer), module).replace(/^(?!\.\.\/)/, "./");
  if (!isTyped) return relative;
  return relative.replace(/\.([cm])ts$/, ".$1js").replace(/\.tsx?$/, isNativeModule ? ".js" : "");
}

export function isModulePackage(root: string, folder: string): boolean {
  const file = path.join(folder, "package.json");
  const parent = path.dirname(folder);
  if (!fs.existsSync(file)) return parent !== folder && isModulePackage(root, parent);
  try {
    return (JSON.parse(readSource(file)) as { type?: unknown }).type === "module";
  } catch (error) {
    throw new UserError(`${relativeName(root, file)}: ${messageOf(error)}`);
  }
}
