import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { literally } from "../core/literally";
import type { Scrubber } from "../core/scrub";
import { runningIfAny } from "./running";

type Patterns = readonly { readonly label: string; readonly pattern: RegExp }[];

/** The `/root` of `mysql://root@host` is no folder. */
const NOT_IN_AN_ADDRESS = "(?<!:/)";

const patterns = new Map<string, Patterns>();
const homePatterns = new Map<string, Patterns>();

/** Replaces the project's folder with `<project>`, and the temporary folder with `<temp>`. What follows gets forward slashes. */
export const scrubPaths: Scrubber = (text) => {
  const { root, casesFile } = runningIfAny() ?? { casesFile: undefined, root: process.cwd() };
  const key = casesFile ?? path.join(root, "x");
  if (!patterns.has(key))
    patterns.set(key, [
      patternFor("<project>", packageOf(key) ?? root),
      patternFor("<temp>", fs.realpathSync(os.tmpdir())),
      patternFor("<temp>", os.tmpdir()),
    ]);
  return scrubbed(text, patterns.get(key) ?? []);
};

/** It follows `scrubPaths`, which will have changed the start of a home folder that lies in the temporary one. */
export const scrubHome: Scrubber = (text) => {
  const key = runningIfAny()?.casesFile ?? "";
  if (!homePatterns.has(key)) {
    const home = scrubPaths(os.homedir());
    // A user who has none is given the root, which starts every path.
    homePatterns.set(key, /^(?:.?|<\w+>)$/.test(home) ? [] : [patternFor("<home>", home, NOT_IN_AN_ADDRESS)]);
  }
  return scrubbed(text, homePatterns.get(key) ?? []);
};

function scrubbed(text: string, folders: Patterns): string {
  return folders.reduce(withLabel, text);
}

function withLabel(text: string, folder: Patterns[number]): string {
  return text.replace(folder.pattern, (_, rest: string) => {
    // What follows may run on into another path, as in a list joined by commas.
    const tail = rest.replace(/(?<=[,;:])[^]+/, (others) => withLabel(others, folder));
    return folder.label + (path.sep === "/" ? tail : tail.replace(/\\+/g, "/"));
  });
}

function patternFor(label: string, folder: string, guard = ""): Patterns[number] {
  const spellings = [
    folder,
    folder.replaceAll("\\", "\\\\"),
    folder.replaceAll("\\", "/"),
    ...(path.isAbsolute(folder) ? [pathToFileURL(folder).pathname] : []),
  ];
  const pattern = new RegExp(
    String.raw`${guard}(?<![\w.>-])(?:${spellings.map(literally).join("|")})(?![\w-]|\.\w)([^\s"']*)`,
    "g",
  );
  return { label, pattern };
}

/** The nearest folder with a package.json, which is the same wherever the command is run from. */
function packageOf(file: string): string | undefined {
  const folder = path.dirname(file);
  if (folder === file) return undefined;
  return fs.existsSync(path.join(folder, "package.json")) ? folder : packageOf(folder);
}
