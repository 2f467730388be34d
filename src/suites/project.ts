import fs from "node:fs";
import path from "node:path";
import { groupBy } from "../core/group-by";
import { relativeName } from "../core/paths";
import { collisionKey, parseStoredFile } from "../store/names";
import { findFiles } from "./find-files";
import type { FoundFile, Project, SuiteFile } from "./found-files";
import { asResultFile, textTestConfigAt } from "./texttest/layout";

const CASES_FILE = /\.cases\.(?:[cm]?[jt]s|[jt]sx)$/;
const TEST_FILE = /(?:\.(?:test|spec)|[\\/]__tests__[\\/].*)\.[cm]?[jt]sx?$/;
const PATTERNS = ["**/*.{cases,test,spec,approved,received}.*", "**/__tests__/**", "**/config.*"];
const SETTINGS =
  /^(?:[jt]sconfig.*\.json|package(?:-lock)?\.json|assay\.config\.[cm]?[jt]s|yarn\.lock|pnpm-lock\.yaml)$/;
const BUILD_FOLDERS = ["dist", "build", "out", "coverage"];

/** Searches `folder`, without following symbolic links. Ids are relative to `root`. */
export function scanProject(root: string, folder = root): Project {
  const isBuildOutput = buildOutputTest(folder, root);
  const files = findFiles(PATTERNS, folder, isBuildOutput)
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
  const textTests = files.flatMap((file) => textTestConfigAt(root, file, folder) ?? []);
  return {
    root,
    suiteFiles: [...casesFiles, ...textTests],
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

/** A change to such a file may bring a suite or a test into being. */
export function maySetUpSuite(file: string): boolean {
  return isCasesFile(file) || /^(?:config|testsuite)\.[^.]+$/.test(path.basename(file));
}

/** A file that says how code is compiled or which packages it gets. */
export function isSetting(file: string): boolean {
  return SETTINGS.test(path.basename(file));
}

export function casesFileAt(root: string, file: string): SuiteFile {
  const stem = stemOf(file);
  return { path: file, stem, id: relativeName(root, stem), prefix: `${stem}.`, isSearchable: true };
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
export function buildOutputTest(top: string, root: string): (folder: string) => boolean {
  const answers = new Map([[top, false]]);
  return function isBuildOutput(folder: string): boolean {
    const parent = path.dirname(folder);
    const answer =
      answers.get(folder) ??
      (parent !== folder &&
        (isBuildOutput(parent) || outputFoldersIn(parent, root).includes(path.basename(folder))));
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
