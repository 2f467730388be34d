// What scripts call the things that the project's files import.
import path from "node:path";
import { relativeName } from "../../core/paths";
import { isUsableName } from "../../core/script/names";
import { GLOBALS } from "../../core/script/script";
import type { Tree } from "../../run/versions/tree";
import { codeOf, linksOf, originOf, type Export } from "./links";
import { nameOf } from "./nodes";
import { declaresTests, textsOf } from "./project-texts";

/** Something from another of the project's files, which a script calls `name`. */
export interface Use extends Export {
  readonly name: string;
  /** It comes from this package, which `file` imports. */
  readonly package?: string;
}

export class SceneNames {
  /** The names that lead to the module. */
  readonly own: Set<string>;
  readonly uses = new Map<string, Use>();

  constructor(
    readonly tree: Tree,
    readonly module: string,
    readonly name: string,
  ) {
    const exported = [...linksOf(tree, codeOf(tree, module)).exports.keys()];
    this.own = new Set([name, "subject", ...exported.filter(isUsableName)]);
  }

  has(name: string): boolean {
    return this.own.has(name) || this.uses.has(name) || GLOBALS.test(name);
  }

  /** Nothing for a file that declares tests, since loading it would run them. */
  pathOf(wanted: Export): string[] | undefined {
    const origin = originOf(this.tree, wanted, this.module);
    const { file, exported } = origin ?? wanted;
    const isWhole = exported === "*" || exported === "default";
    if (file === this.module) {
      if (isWhole) return [this.name];
      return this.own.has(exported) && exported !== this.name ? [exported] : ["subject", exported];
    }
    const text = textsOf(this.tree).sharedTextOf(file);
    if (text === undefined || declaresTests(text)) return undefined;
    if (!origin && !isWhole) return this.pathOf({ file, exported: "*" })?.concat(exported);
    const known = [...this.uses.values()].find((use) => use.file === file && use.exported === exported);
    if (known) return [known.name];
    const declared = origin?.node && "id" in origin.node ? nameOf(origin.node.id) : undefined;
    const noun = isWhole ? (declared ?? this.nounOfFile(file)) : exported;
    const base = isUsableName(noun) ? noun : "imported";
    let name = base;
    for (let count = 2; this.has(name); count++) name = `${base}${count}`;
    this.uses.set(name, { name, file, exported });
    return [name];
  }

  /** An index file is named after its folder, or after the package. */
  private nounOfFile(file: string): string {
    const { root } = this.tree;
    const manifest = textsOf(this.tree).sharedTextOf(path.join(root, "package.json")) ?? "";
    const parts = [
      /"name"\s*:\s*"(?:[^"]*\/)?([^"]+)"/.exec(manifest)?.[1],
      ...relativeName(root, file)
        .replace(/\.\w+$/, "")
        .split("/"),
    ];
    const own = parts.findLast((part) => !/^(?:index|src|lib)$/.test(part ?? "")) ?? "index";
    return own.replace(/\W+(.?)/g, (_, next: string) => next.toUpperCase());
  }
}
