// Finds and reads the files that define a test, in whichever tree it is to run.
import fs from "node:fs";
import path from "node:path";
import { isInside, relativeName } from "../../core/paths";
import { decodeTyped } from "../../core/saved-text";
import { relocated, type Tree } from "../../run/versions/tree";
import { isFile, isFolder } from "../../store/files";
import { entriesFor, parseConfig, type Config } from "./syntax/config";
import { refuse, settingsIn, type Setting } from "./syntax/setting";
import { namesIn, Versions } from "./versions";

const MAX_IMPORTS = 100;

/** Where a test or a suite lies. */
export interface Whereabouts {
  /** The root of the project that it belongs to. */
  readonly root: string;
  readonly app: string;
  /** The suites that it inherits from, outermost first, and then its own folder. */
  readonly lineage: readonly [string, ...string[]];
}

export class SuiteFiles {
  readonly home: string;
  config: Config = [];

  constructor(
    private readonly test: Whereabouts,
    private readonly tree: Tree,
  ) {
    this.home = this.counterpartOf(path.resolve(process.env.TEXTTEST_HOME || test.root));
  }

  get versions(): Versions {
    return new Versions(this.test.app, this.config);
  }

  counterpartOf(file: string): string {
    const { root } = this.test;
    return isInside(file, root)
      ? path.join(this.tree.root, path.relative(root, file))
      : relocated(this.tree, file);
  }

  /** The tree's own file, where it has one. */
  own(file: string): string {
    return fs.existsSync(this.counterpartOf(file)) ? this.counterpartOf(file) : file;
  }

  read(file: string): Setting[] {
    return readSettings(file, isInside(file, this.tree.root) ? this.tree.root : this.test.root);
  }

  /** From the folders that a test inherits from, after any that `extra_search_directory` adds for this name. */
  inherited(stem: string, expanded: (text: string) => string, name = stem): string[] {
    return this.versions.filesFor([...this.extraFolders(name, expanded), ...this.test.lineage], stem);
  }

  /** A config may name more folders and versions, and so more config files. It is read until there are no more. */
  readConfig(expanded: (text: string) => string): Config {
    const [top, ...nested] = this.test.lineage;
    const hasOwn = (folder: string): boolean =>
      namesIn(folder).some((name) => name.startsWith(`config.${this.test.app}`));
    for (let known = 0; ;) {
      const files = [
        [...this.extraFolders("config", expanded), top],
        ...nested.filter(hasOwn).map((folder) => [folder]),
      ]
        .flatMap((folders) => this.versions.filesFor(folders, "config"))
        .map((file) => this.own(file))
        .filter(isFile);
      if (files.length <= known) return this.config;
      known = files.length;
      this.config = files.flatMap((file) => this.configIn(file, expanded));
    }
  }

  private configIn(file: string, expanded: (text: string) => string): Config {
    let imports = 0;
    const read = (current: string, earlier: Config): Config =>
      parseConfig(this.read(current), (name, before) => {
        const known = [...earlier, ...before];
        const wanted = expanded(name.value);
        const folders = [
          ...this.extraFolders(wanted, expanded, known),
          this.home,
          ...[file, current].map((each) => path.dirname(each)),
        ];
        const found = path.isAbsolute(wanted)
          ? wanted
          : this.versions.filesFor(folders, wanted).findLast(isFile);
        if (++imports > MAX_IMPORTS) refuse(name, "these config files import each other");
        if (found !== undefined && isFile(found)) return read(found, known);
        return refuse(
          name,
          wanted === "capturemock_config"
            ? `"${wanted}" is not supported`
            : `there is no file "${name.value}" to import`,
        );
      });
    return read(file, this.config);
  }

  /** The one that is listed first counts most, and so comes last. */
  private extraFolders(name: string, expanded: (text: string) => string, config = this.config): string[] {
    return entriesFor(config, "extra_search_directory", name)
      .map(({ value }) => expanded(value))
      .flatMap((folder) =>
        folder === ""
          ? []
          : ([this.home, this.test.lineage[0]].map((base) => path.resolve(base, folder)).find(isFolder) ??
            []),
      )
      .reverse();
  }
}

/** `root` is the folder that places are named from. */
export function readSettings(file: string, root: string): Setting[] {
  const lines = settingsIn(decodeTyped(fs.readFileSync(file)), relativeName(root, file));
  const damaged = lines.find(({ value }) => value.includes("\0"));
  return damaged ? refuse(damaged, "the line holds a NUL character") : lines;
}
