import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { literally } from "../core/literally";
import type { Scrubber } from "../core/scrub";

/** The sandbox keeps the running cases file on the global object, since Jest loads this module anew for each input. */
export const RUNNING = Symbol.for("golden-assay.running");

export interface Running {
  casesFile?: string;
  readonly root: string;
}

/** Replaces the project's folder with `<project>`, and the temporary folder with `<temp>`. What follows gets forward slashes. */
export const scrubPaths: Scrubber = (text) => {
  const { root, casesFile } = (Reflect.get(globalThis, RUNNING) as Running | undefined) ?? {
    root: process.cwd(),
  };
  const folders = [
    { label: "<project>", folder: packageOf(casesFile ?? path.join(root, "x")) ?? root },
    { label: "<temp>", folder: fs.realpathSync(os.tmpdir()) },
    { label: "<temp>", folder: os.tmpdir() },
  ];
  return folders.reduce((scrubbed, { label, folder }) => {
    const spellings = [
      folder,
      folder.replaceAll("\\", "\\\\"),
      folder.replaceAll("\\", "/"),
      pathToFileURL(folder).pathname,
    ];
    const pattern = new RegExp(
      String.raw`(?<![\w.>-])(?:${spellings.map(literally).join("|")})(?![\w-]|\.\w)([^\s"']*)`,
      "g",
    );
    return scrubbed.replace(
      pattern,
      (_, rest: string) => label + (path.sep === "/" ? rest : rest.replace(/\\+/g, "/")),
    );
  }, text);
};

/** The nearest folder with a package.json, which is the same wherever the command is run from. */
function packageOf(file: string): string | undefined {
  const folder = path.dirname(file);
  if (folder === file) return undefined;
  return fs.existsSync(path.join(folder, "package.json")) ? folder : packageOf(folder);
}
