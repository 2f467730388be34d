import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { literally } from "../core/literally";
import type { Scrubber } from "../core/scrub";
import { runningIfAny } from "./running";

const patterns = new Map<string, ReturnType<typeof patternsFor>>();

/** Replaces the project's folder with `<project>`, and the temporary folder with `<temp>`. What follows gets forward slashes. */
export const scrubPaths: Scrubber = (text) => {
  const { root, casesFile } = runningIfAny() ?? { casesFile: undefined, root: process.cwd() };
  const key = casesFile ?? path.join(root, "x");
  if (!patterns.has(key)) patterns.set(key, patternsFor(packageOf(key) ?? root));
  return (patterns.get(key) ?? []).reduce(
    (scrubbed, { label, pattern }) =>
      scrubbed.replace(
        pattern,
        (_, rest: string) => label + (path.sep === "/" ? rest : rest.replace(/\\+/g, "/")),
      ),
    text,
  );
};

function patternsFor(project: string): { label: string; pattern: RegExp }[] {
  const folders = [
    { label: "<project>", folder: project },
    { label: "<temp>", folder: fs.realpathSync(os.tmpdir()) },
    { label: "<temp>", folder: os.tmpdir() },
  ];
  return folders.map(({ label, folder }) => {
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
    return { label, pattern };
  });
}

/** The nearest folder with a package.json, which is the same wherever the command is run from. */
function packageOf(file: string): string | undefined {
  const folder = path.dirname(file);
  if (folder === file) return undefined;
  return fs.existsSync(path.join(folder, "package.json")) ? folder : packageOf(folder);
}
