import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { groupBy } from "../core/group-by";
import { relativeName } from "../core/paths";
import { collisionKey, parseStoredFile, type StoredFile } from "../store/names";
import { asResultFile, textTestConfigAt, type TextTestConfig } from "./texttest/layout";

const CASES_FILE = /\.cases\.(?:[cm]?[jt]s|[jt]sx)$/;
const TEST_FILE = /(?:\.(?:test|spec)|[\\/]__tests__[\\/].*)\.[cm]?[jt]sx?$/;
const PATTERNS = ["**/*.{cases,test,spec,approved,received}.*", "**/__tests__/**", "**/config.*"];
const BUILD_FOLDERS = ["dist", "build", "out", "coverage"];

export interface CasesFile {
  readonly path: string;
  /** The path without `.cases.ts`: the start of the name of each of its approved files. */
  readonly stem: string;
  /** The stem from the project's root: the start of each of its cases' ids. */
  readonly id: string;
}

/** An approved or received file, with the id that its name spells and the stem that claims it. */
export interface FoundFile extends StoredFile {
  readonly id: string;
  readonly stem?: string;
  /** Which result of a TextTest test it holds. */
  readonly result?: string;
}

/** What a folder holds that concerns us. Paths are absolute, and lists are sorted. */
export interface Project {
  readonly root: string;
  readonly casesFiles: readonly CasesFile[];
  readonly textTests: readonly TextTestConfig[];
  /** The cases and test files that have each stem. */
  readonly stems: ReadonlyMap<string, readonly string[]>;
  /** The stems, by their collision key. */
  readonly spellings: ReadonlyMap<string, readonly string[]>;
  /** Approved and received files, by the stem that claims them. Those of nobody are under `undefined`. */
  readonly stored: ReadonlyMap<string | undefined, readonly FoundFile[]>;
}

/** Searches `folder`, without following symbolic links. Ids are relative to `root`. */
export function scanProject(root: string, folder = root): Project {
  const isBuildOutput = buildOutputTest(folder);
  const files = globSync(PATTERNS, {
    cwd: folder,
    ignore: ["**/node_modules/**"],
    followSymbolicLinks: false,
  })
    .sort()
    .map((file) => path.join(folder, file))
    .filter((file) => !isBuildOutput(path.dirname(file)));

  const casesFiles = files.filter(isCasesFile).map((file) => casesFileAt(root, file));
  const sources = files.filter(isCasesOrTestFile);
  const stems = groupBy(sources, stemOf);
  const found = files
    .flatMap((file) => parseStoredFile(file) ?? [])
    .map(
      (file): FoundFile =>
        asResultFile(root, file) ?? {
          ...file,
          id: relativeName(root, file.base),
          stem: claimantOf(file.base, stems),
        },
    );
  const textTests = files.flatMap((file) => textTestConfigAt(file, folder) ?? []);
  return {
    root,
    casesFiles,
    textTests,
    stems,
    spellings: groupBy([...stems.keys()], collisionKey),
    stored: groupBy(found, (file) => file.stem),
  };
}

export function isCasesFile(file: string): boolean {
  return CASES_FILE.test(file);
}

export function isCasesOrTestFile(file: string): boolean {
  return isCasesFile(file) || TEST_FILE.test(file);
}

export function casesFileAt(root: string, file: string): CasesFile {
  return { path: file, stem: stemOf(file), id: relativeName(root, stemOf(file)) };
}

export function stemOf(file: string): string {
  return file.replace(CASES_FILE.test(file) ? CASES_FILE : /\.[^./\\]+$/, "");
}

/** The longest stem wins: `price.test.a` is `price.test.ts`'s, not `price.cases.ts`'s. */
export function claimantOf(base: string, stems: Project["stems"]): string | undefined {
  for (
    let end = base.lastIndexOf(".");
    end > base.lastIndexOf(path.sep);
    end = base.lastIndexOf(".", end - 1)
  ) {
    if (stems.has(base.slice(0, end))) return base.slice(0, end);
  }
  return undefined;
}

/** `src/build/` is source: a folder is build output only at the top of a package. */
function buildOutputTest(top: string): (folder: string) => boolean {
  const answers = new Map([[top, false]]);
  return function isBuildOutput(folder: string): boolean {
    const parent = path.dirname(folder);
    const answer =
      answers.get(folder) ??
      (parent !== folder &&
        (isBuildOutput(parent) || outputFoldersIn(parent, top).includes(path.basename(folder))));
    answers.set(folder, answer);
    return answer;
  };
}

function outputFoldersIn(folder: string, top: string): string[] {
  const has = (name: string): boolean => fs.existsSync(path.join(folder, name));
  const tsconfig = has("tsconfig.json") ? fs.readFileSync(path.join(folder, "tsconfig.json"), "utf8") : "";
  const outDir = /^(?:(?!\/[/*]).)*"outDir"\s*:\s*"(?:\.\/)?([^"/]+)\/?"/m.exec(tsconfig)?.slice(1) ?? [];
  return folder === top || has("package.json") ? [...BUILD_FOLDERS, ...outDir] : outDir;
}
