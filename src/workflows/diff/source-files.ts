// The files of two trees whose changes are worth running.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { globSync } from "tinyglobby";
import { both, type Both, type SideName } from "../../core/both";
import { isInside, relativeName } from "../../core/paths";
import { Sources } from "../../run/loader/sources";
import type { Tree } from "../../run/versions/tree";
import { isCasesOrTestFile, isSetting } from "../../suites/project";

const NOT_SOURCE = [
  "**/{node_modules,coverage,test,tests,__tests__,__mocks__}/**",
  "**/{test,tests}.*",
  "**/*.{d,config,conf,min,inputs,approved,received}.*",
];

/** By name, on either side. Tests, settings and what git ignores are left out. `own` is the side of the working tree. */
export function sourceFilesOf(roots: Both<string>, here: string, own: SideName | undefined): string[] {
  const found = both((side) => {
    const cwd = roots[side];
    const inner = Object.values(roots).filter((root) => root !== cwd && isInside(root, cwd));
    return globSync("**/*.{js,jsx,ts,tsx,mjs,cjs,mts,cts,json}", {
      cwd,
      ignore: NOT_SOURCE,
      followSymbolicLinks: false,
    })
      .filter((name) => !isCasesOrTestFile(name) && !isSetting(name))
      .filter((name) => !inner.some((root) => isInside(path.join(cwd, name), root)));
  });
  const others = new Set(found[own === "before" ? "after" : "before"]);
  const ignored = new Set(
    own
      ? ignoredByGit(
          here,
          found[own].filter((name) => !others.has(name)),
        )
      : [],
  );
  return [...new Set(Object.values(found).flat())].filter((name) => !ignored.has(name)).sort();
}

/** Those of `names` that import one of some files. */
export function importersOf(imported: readonly string[], names: readonly string[], tree: Tree): string[] {
  if (imported.length === 0) return [];
  const sources = new Sources(tree);
  return names.filter((name) =>
    sources
      .importedBy(path.join(tree.root, name))
      .some((file) => imported.includes(relativeName(tree.root, file))),
  );
}

function ignoredByGit(cwd: string, names: readonly string[]): string[] {
  if (names.length === 0) return [];
  try {
    const options = {
      cwd,
      input: names.join("\0"),
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: Infinity,
    } as const;
    return execFileSync("git", ["check-ignore", "--stdin", "-z"], options).split("\0");
  } catch {
    // None is ignored, or this is no repository.
    return [];
  }
}
