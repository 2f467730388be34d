// The files of two trees whose changes are worth running.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { both, SIDE_NAMES, type Both, type SideName } from "../../core/both";
import { groupBy } from "../../core/group-by";
import { literally } from "../../core/literally";
import { isInside } from "../../core/paths";
import { withUnixLineEnds } from "../../core/saved-text";
import { isSourceFile, readSource } from "../../run/loader/files";
import { isFile } from "../../store/files";
import { isCasesOrTestFile, isSetting } from "../../suites/project";

export interface ProjectFiles {
  /** The modules of either side. */
  readonly sources: readonly string[];
  /** Whatever else has changed that code may read, such as settings, SQL and templates. */
  readonly others: readonly string[];
}

const NEVER_RUN = [
  "**/{node_modules,coverage,test,tests,__tests__,__mocks__,__snapshots__}/**",
  "**/{test,tests}.*",
  "**/*.{d,inputs,approved,received}.*",
  "**/*.{md,mdx,rst,adoc,map,lock,log,png,jpg,jpeg,gif,ico,svg,pdf,tgz,zip}",
  "**/{LICENSE,LICENCE,NOTICE,AUTHORS,CHANGELOG,README}*",
];
/** Such code counts only where something imports it. Most is for tools. */
const ONLY_IF_IMPORTED = /\.(?:config|conf|min)\./;
const MAX_BYTES = 5_000_000;

/** By name. Tests, documents and what git ignores are left out. `own` is the side of the working tree. */
export function projectFilesOf(roots: Both<string>, here: string, own: SideName | undefined): ProjectFiles {
  const found = both((side) => {
    const cwd = roots[side];
    const inner = Object.values(roots).filter((root) => root !== cwd && isInside(root, cwd));
    return globSync("**/*.*", { cwd, ignore: NEVER_RUN, followSymbolicLinks: false })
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
  const names = [...new Set(Object.values(found).flat())].filter((name) => !ignored.has(name)).sort();
  const isModule = (name: string): boolean => isSourceFile(name) && !ONLY_IF_IMPORTED.test(name);
  return {
    sources: names.filter(isModule),
    others: names.filter((name) => !isModule(name) && hasChanged(roots, name)),
  };
}

/** Whether some code seems to read a file: it has the file's name, or the name of its folder, in a string. */
export function isNamedIn(text: string, file: string): boolean {
  if (isSourceFile(file)) return false;
  const { base, name, dir } = path.posix.parse(file);
  const folder = path.posix.basename(dir);
  const words = [base, name, ...(/^(?:src|lib|app|)$/.test(folder) ? [] : [folder])].map(literally);
  return (
    text.includes(base) ||
    (/\breadFile|\brender\b|\breaddir/.test(text) &&
      new RegExp(`["'\`/](?:${words.join("|")})["'\`/]`).test(text))
  );
}

export function isForTools(file: string): boolean {
  return ONLY_IF_IMPORTED.test(file) && isSourceFile(file);
}

/** A module that has only got another extension, as when it is given types, is the same module. */
export function retypedAmong(names: readonly string[], roots: Both<string>): Both<string>[] {
  const isOnlyOn = (side: SideName, name: string): boolean =>
    SIDE_NAMES.every((each) => isFile(path.join(roots[each], name)) === (each === side));
  return [...groupBy(names, (name) => name.replace(/\.\w+$/, "")).values()].flatMap((own) => {
    const { before, after } = both((side) =>
      own.length === 2 ? own.find((name) => isOnlyOn(side, name)) : undefined,
    );
    return before && after ? { before, after } : [];
  });
}

function hasChanged(roots: Both<string>, name: string): boolean {
  const { before, after } = both((side) => {
    const file = path.join(roots[side], name);
    if (!isFile(file)) return undefined;
    const { size } = fs.statSync(file);
    return size > MAX_BYTES ? size : withUnixLineEnds(readSource(file));
  });
  return before !== after;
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
