// Where a suite's lost modules and exports seem to have gone. These are guesses from names, and nothing runs.
import path from "node:path";
import { importsIn } from "../../core/code/imports";
import { commonSuffixLength } from "../../core/diff/common-ends";
import { lazy } from "../../core/lazy";
import { relativeName } from "../../core/paths";
import { readSource } from "../../run/loader/files";
import type { Tree } from "../../run/versions/tree";
import { codeOf, linksOf } from "../../search/knowledge/links";
import { textsOf } from "../../search/knowledge/project-texts";
import { modulesIn } from "../project/modules";

export interface LostModule {
  readonly specifier: string;
  /** Files, the likeliest first. */
  readonly guesses: readonly string[];
}

/** Another name in the same module, or the same name in another. */
export type NewPlace =
  { readonly name: string; readonly file?: undefined } | { readonly file: string; readonly name?: undefined };

const MAX_GUESSES = 3;
const GONE = /(?:^|something that is gone: )there is no ([\w$]+)(?:$|\.\n)/;

/** From what a script lacks, or from the reason of its crash. */
export function exportLostIn(problem: string | undefined): string | undefined {
  return GONE.exec(problem ?? "")?.[1];
}

export class Whereabouts {
  private readonly modules = lazy(() =>
    modulesIn(this.tree, []).names.map((name) => path.join(this.tree.root, name)),
  );

  constructor(private readonly tree: Tree) {}

  /** `names` are those that its scripts use. They tell which file is its module, whatever that is called now. */
  modulesLostBy(casesFile: string, names: readonly string[]): LostModule[] {
    const own = [...new Set(importsIn(readSource(casesFile)))].filter((each) => each.startsWith("."));
    return own.flatMap((specifier, at) => {
      if (this.fileOf(specifier, casesFile) !== undefined) return [];
      const old = bareName(path.resolve(path.dirname(casesFile), specifier));
      const scoreOf = (file: string): number => {
        const isNamesake = path.basename(bareName(file)) === path.basename(old);
        const offered = at === 0 ? this.exportsOf(file).filter((name) => names.includes(name)).length : 0;
        return (isNamesake ? 1 + commonSuffixLength(bareName(file), old, 0) / 1000 : 0) + offered;
      };
      const scored = this.modules()
        .map((file) => [file, scoreOf(file)] as const)
        .filter(([, score]) => score > 0);
      const guesses = scored
        .sort(([, a], [, b]) => b - a)
        .slice(0, MAX_GUESSES)
        .map(([file]) => file);
      return { specifier, guesses };
    });
  }

  /** `names` are those that the scripts use, and so cannot be its new one. */
  placesFor(name: string, module: string | undefined, names: readonly string[]): NewPlace[] {
    const elsewhere = this.modules().filter(
      (file) => file !== module && readSource(file).includes(name) && this.exportsOf(file).includes(name),
    );
    const unused = module === undefined ? [] : this.exportsOf(module).filter((each) => !names.includes(each));
    return [
      ...elsewhere.slice(0, MAX_GUESSES).map((file) => ({ file })),
      ...unused.map((each) => ({ name: each })),
    ];
  }

  fileOf(specifier: string, importer: string): string | undefined {
    for (const condition of ["require", "import"] as const) {
      try {
        return textsOf(this.tree).sources.resolve(specifier, importer, condition).file;
      } catch {
        continue;
      }
    }
    return undefined;
  }

  describe({ name, file }: NewPlace): string {
    return name ?? relativeName(this.tree.root, file);
  }

  private exportsOf(file: string, seen = new Set<string>()): string[] {
    if (seen.size === seen.add(file).size) return [];
    const { exports, stars } = linksOf(this.tree, codeOf(this.tree, file));
    const own = [...exports.keys()].filter((name) => name !== "*" && name !== "default");
    return [...own, ...stars.flatMap((other) => this.exportsOf(other, seen))];
  }
}

function bareName(file: string): string {
  return file.replace(/\.[cm]?[jt]sx?$/, "").replace(/[\\/]index$/, "");
}
