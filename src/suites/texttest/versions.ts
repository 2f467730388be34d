// Which of a suite's files apply: `stem`, `stem.app`, `stem.app.posix` and the like.
import fs from "node:fs";
import path from "node:path";
import { entriesFor, numberIn, scalarFor, type Config } from "./syntax/config";

const USUAL_PRIORITY = 99;

export class Versions {
  private readonly bases: string[];

  constructor(
    readonly app: string,
    private readonly config: Config = [],
  ) {
    const own = entriesFor(config, "base_version", "implied").map(({ value }) => value);
    this.bases = [process.platform === "win32" ? "nt" : "posix", ...own];
  }

  /** Every file for a stem, the one that counts most last. A version outweighs a nearer folder. */
  filesFor(folders: readonly string[], stem: string): string[] {
    const name = path.basename(stem);
    const found = folders.flatMap((folder) => {
      const place = path.resolve(folder, path.dirname(stem));
      return namesIn(place)
        .filter((each) => each === name || each.startsWith(`${name}.`))
        .map((each) => ({
          file: path.join(place, each),
          endings: each.slice(name.length).split(".").slice(1),
        }))
        .filter(({ endings }) =>
          endings.every((ending) => ending === this.app || this.bases.includes(ending)),
        );
    });
    return found.sort((a, b) => this.weightOf(a.endings) - this.weightOf(b.endings)).map(({ file }) => file);
  }

  /** A lower `version_priority` counts most, then the app's name, then each other version. */
  private weightOf(endings: readonly string[]): number {
    const priorities = endings.map((ending) => {
      const entry = scalarFor(this.config, "version_priority", ending);
      return entry ? numberIn(entry) : USUAL_PRIORITY;
    });
    const priority = priorities.length === 0 ? USUAL_PRIORITY : Math.min(...priorities);
    return -1000 * priority + 100 * Number(endings.includes(this.app)) + endings.length;
  }
}

export function namesIn(folder: string): string[] {
  return fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(folder).sort() : [];
}
