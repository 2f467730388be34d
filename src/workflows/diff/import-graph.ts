// Who imports whom among a project's modules, and which of them its users import.
import path from "node:path";
import { SIDE_NAMES, type Both } from "../../core/both";
import { importsPackage } from "../../core/code/imports";
import { addToGroup, groupBy } from "../../core/group-by";
import { relativeName } from "../../core/paths";
import { readSource } from "../../run/loader/files";
import { Sources } from "../../run/loader/sources";
import type { Tree } from "../../run/versions/tree";
import { isFile } from "../../store/files";
import { manifestIn } from "./upgrades";

/** Benchmarks, and tests of types. */
const IS_NO_CALLER = /(?:^|[/.])bench(?:marks?)?[/.]|\.test-d\./;

export class ImportGraph {
  /** On the new side. */
  readonly texts = new Map<string, string>();
  private readonly importers = new Map<string, string[]>();
  private readonly entries: ReadonlySet<string>;

  /** An import counts if either side has it. `nameOf` gives the new name of a file that was renamed. */
  constructor(trees: Both<Tree>, modules: readonly string[], nameOf: (name: string) => string) {
    for (const side of SIDE_NAMES) {
      const [{ root }, sources] = [trees[side], new Sources(trees[side])];
      for (const name of modules.filter(
        (each) => !IS_NO_CALLER.test(each) && isFile(path.join(root, each)),
      )) {
        if (side === "after") this.texts.set(name, readSource(path.join(root, name)));
        for (const file of sources.importedBy(path.join(root, name)))
          addToGroup(this.importers, nameOf(relativeName(root, file)), nameOf(name));
      }
    }
    const { main = "index", module, exports, bin } = manifestIn(trees.after.root);
    this.entries = new Set(pathsIn([main, module, exports, bin]).map(stemOf));
  }

  importersOf(name: string): string[] {
    return [...new Set(this.importers.get(name))].filter((each) => each !== name && this.texts.has(each));
  }

  usersOfPackage(name: string): string[] {
    return [...this.texts].flatMap(([module, text]) => (importsPackage(text, name) ? module : []));
  }

  /** Whether its callers lie outside the project: the package names it, or nothing in the project imports it. */
  isOffered(name: string): boolean {
    return this.entries.has(stemOf(name)) || this.importersOf(name).length === 0;
  }

  /** Each comes before those that import it. */
  importedFirst(names: readonly string[]): string[] {
    const counts = new Map(names.map((name) => [name, this.above([name]).length]));
    return names.toSorted((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0));
  }

  /** Those that lead to several of some modules: to the most first, and then the outermost. */
  joining(names: readonly string[]): string[] {
    const ways = groupBy(
      names.flatMap((name) => [name, ...this.above([name])]),
      (name) => name,
    );
    const countOf = (name: string): number => ways.get(name)?.length ?? 0;
    return this.importedFirst([...ways.keys()].filter((name) => countOf(name) > 1))
      .reverse()
      .sort((a, b) => countOf(b) - countOf(a));
  }

  /** All that lead to some modules, the nearest first. */
  above(names: readonly string[]): string[] {
    const found = new Set(names);
    for (const name of found) for (const importer of this.importersOf(name)) found.add(importer);
    return [...found].slice(new Set(names).size);
  }
}

function pathsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(pathsIn) : [];
}

/** A manifest names what is built, such as `dist/index.js`, which comes from `src/index.ts`. */
function stemOf(file: string): string {
  return file.replace(/^(?:\.\/)?(?:(?:src|source|lib|dist|build|out|esm|cjs)\/)*|\.[cm]?[jt]sx?$/g, "");
}
