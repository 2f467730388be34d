import fs from "node:fs";
import path from "node:path";
import { decodeTyped } from "../../core/saved-text";
import { parseConfig, type Config } from "./syntax/config";
import { refuse, settingsIn, type Setting } from "./syntax/setting";
import { isFile } from "../../store/files";
import { relativeName } from "../../core/paths";

const MAX_IMPORTS = 100;

/** `root` is the folder that places are named from. */
export function readSettings(file: string, root: string): Setting[] {
  const lines = settingsIn(decodeTyped(fs.readFileSync(file)), relativeName(root, file));
  const damaged = lines.find(({ value }) => value.includes("\0"));
  return damaged ? refuse(damaged, "the line holds a NUL character") : lines;
}

export function readConfig(file: string, root: string, expanded: (text: string) => string): Config {
  let imports = 0;
  const read = (current: string): Config =>
    parseConfig(readSettings(current, root), (name) => {
      const found = [path.dirname(current), path.dirname(file)]
        .map((folder) => path.resolve(folder, expanded(name.value)))
        .find(isFile);
      if (++imports > MAX_IMPORTS) refuse(name, "these config files import each other");
      return read(found ?? refuse(name, `there is no file "${name.value}" to import`));
    });
  return read(file);
}
