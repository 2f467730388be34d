import fs from "node:fs";
import path from "node:path";
import type { Ignore } from "ignore";
import { lazy } from "../../core/lazy";
import { foldersUpTo, isInside, OWN_CODE, relativeName } from "../../core/paths";
import { isInstalled, isSourceFile, readSource } from "../loader/files";
import { isFile } from "../../store/files";
import type { Tree } from "../versions/tree";

const ignore = lazy(() => require("ignore") as typeof import("ignore"));

/** Built code is ignored by git too, and its strings are no secret. */
const HOLDS_SETTINGS = /config|setting|secret|credential|\b(?:env|environment|keys?|local)\b/i;
const NEVER =
  /^(?:package(?:-lock)?|[jt]sconfig.*|.*\.inputs)\.json$|^\.gitignore$|\.(?:approved|received|cases)\./;

/** By its name, or its folder's. */
export function holdsSettings(file: string): boolean {
  return HOLDS_SETTINGS.test(file.split(/[/\\]/).slice(-2).join());
}

/** The files that are not shared with the rest of the team: what git ignores, `.env`, and all outside the project. */
export class PrivateFiles {
  /** The repository's folder, or the project's if there is none. */
  private readonly top: string;
  private readonly rules = new Map<string, Ignore | undefined>();

  constructor({ root, copy }: Tree) {
    const isRepository = (folder: string): boolean => fs.existsSync(path.join(folder, ".git"));
    this.top = copy?.at ?? foldersUpTo(path.parse(root).root, root).find(isRepository) ?? root;
  }

  has(file: string): boolean {
    const name = path.basename(file);
    if (isInstalled(file) || NEVER.test(name) || isInside(file, OWN_CODE)) return false;
    if (isSourceFile(file) && !holdsSettings(file)) return false;
    return /^\.env(?:\..*local)?$/.test(name) || !isInside(file, this.top) || this.isIgnored(file);
  }

  /** As in git, the nearest rule wins, and nothing in an ignored folder can be taken back. */
  isIgnored(file: string, ending: "/" | "" = ""): boolean {
    if (file === this.top) return false;
    const verdicts = foldersUpTo(this.top, path.dirname(file)).map((folder) =>
      this.rulesIn(folder)?.test(relativeName(folder, file) + ending),
    );
    const nearest = verdicts.find((verdict) => verdict?.ignored || verdict?.unignored);
    return nearest?.ignored === true || this.isIgnored(path.dirname(file), "/");
  }

  private rulesIn(folder: string): Ignore | undefined {
    if (!this.rules.has(folder)) {
      const files = [".git/info/exclude", ".gitignore"].map((name) => path.join(folder, name));
      const texts = files.filter((file) => isFile(file)).map(readSource);
      this.rules.set(
        folder,
        texts.length > 0 ? ignore()({ allowRelativePaths: true }).add(texts.join("\n")) : undefined,
      );
    }
    return this.rules.get(folder);
  }
}
