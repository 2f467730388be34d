// The one test that has the project's own runner check the golden masters.
import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import { isInside } from "../../core/paths";
import { readSource } from "../../run/loader/files";
import { isFile } from "../../store/files";
import { isModulePackage, type FileStyle } from "./file-style";
import { createFile, leaveFile, type Change } from "./new-files";
import { runnerStarter } from "./starters";

export const FOLDER = "approvals";

const TEST_CASES_CALL = /^\s*(?:await\s+)?testCases\(\s*(?:["'`]([^"'`]*)["'`])?/gm;
const OLDEST_JEST = 29;
const OTHER_RUNNERS = /\b(?:mocha|ava|tap|tape|jasmine|karma|uvu|bun test|react-scripts)\b/;
const RUNS_TYPESCRIPT = ["ts-jest", "@swc/jest", "@babel/preset-typescript", "esbuild-jest"];

type RunnerName = "jest" | "vitest" | "node";

/** Writes none for a runner that could not run it. */
export function addRunnerTest(root: string, casesFile: string, { isTyped }: FileStyle): Change[] {
  const covering = globSync(["**/*.{test,spec}.*([cm])[jt]s?(x)", "**/__tests__/**/*.[jt]s"], {
    cwd: root,
    ignore: ["**/node_modules/**"],
    followSymbolicLinks: false,
  })
    .sort()
    .find((test) => foldersTestedBy(root, test).some((folder) => isInside(casesFile, folder)));
  if (covering !== undefined) return [leaveFile(covering)];
  const packages = new Packages(root);
  const runner = runnerOf(packages);
  const lacksUs =
    runner !== undefined &&
    packages.isInstalled(runner === "node" ? "." : runner) &&
    !packages.has("golden-assay");
  if (runner === undefined || lacksUs) return [];

  // Jest 29 finds only `.js` and `.ts` tests, and needs no transform for `require`.
  const isTypeScript =
    isTyped &&
    (runner === "vitest" || (runner === "jest" && RUNS_TYPESCRIPT.some((name) => packages.has(name))));
  const isNativeModule = isModulePackage(root, root);
  const syntax = isTypeScript || isNativeModule || runner === "vitest" ? "import" : "require";
  const style = {
    extension: isTypeScript ? ".ts" : ".js",
    isTyped: isTypeScript,
    isNativeModule,
    syntax,
  } as const;
  return [
    createFile(root, {
      file: `${FOLDER}/approvals.test${style.extension}`,
      text: runnerStarter(runner, FOLDER, style),
    }),
  ];
}

/** The runner that the project uses, with its `test` script and the folder where it is installed. */
export function projectRunner(root: string): { name?: RunnerName; script: string; folder?: string } {
  const packages = new Packages(root);
  const name = runnerOf(packages);
  return { name, script: packages.settings.scripts?.test ?? "", folder: name && packages.folderOf(name) };
}

/** The `test` script says most. Then come the packages that the project names, and then those that it merely has. */
function runnerOf(packages: Packages): RunnerName | undefined {
  const script = packages.settings.scripts?.test ?? "";
  if (/\s--test\b/.test(script) && !/\b(?:jest|vitest)\b/.test(script)) return "node";
  const tests = [
    (name: string) => script.includes(name),
    (name: string) => packages.declared(name) !== undefined,
    (name: string) => packages.isInstalled(name),
  ];
  const [runner, rival] =
    tests
      .slice(0, OTHER_RUNNERS.test(script) ? 1 : undefined)
      .map((isMet) => (["vitest", "jest"] as const).filter(isMet))
      .find((runners) => runners.length > 0) ?? [];
  // A test that is written for one would fail under the other.
  if (rival !== undefined) return undefined;
  return runner === "jest" && packages.majorOf("jest") < OLDEST_JEST ? undefined : runner;
}

/** A folder that is not written out is taken to be the test file's own. */
function foldersTestedBy(root: string, test: string): string[] {
  const calls = fs.readFileSync(path.join(root, test), "utf8").matchAll(TEST_CASES_CALL);
  return Array.from(calls, ([, folder = path.dirname(test)]) => path.resolve(root, folder));
}

interface PackageSettings {
  readonly version?: string;
  readonly scripts?: Partial<Record<string, string>>;
  readonly dependencies?: Partial<Record<string, string>>;
  readonly devDependencies?: Partial<Record<string, string>>;
}

class Packages {
  readonly settings: PackageSettings;

  constructor(private readonly root: string) {
    this.settings = settingsAt(path.join(root, "package.json"));
  }

  declared(name: string): string | undefined {
    return this.settings.devDependencies?.[name] ?? this.settings.dependencies?.[name];
  }

  /** `.` asks whether the project has installed anything. */
  isInstalled(name: string): boolean {
    return this.folderOf(name) !== undefined;
  }

  has(name: string): boolean {
    return this.declared(name) !== undefined || this.isInstalled(name);
  }

  /** One that cannot be told is taken to be recent. */
  majorOf(name: string): number {
    const folder = this.folderOf(name);
    const version = folder ? settingsAt(path.join(folder, "package.json")).version : this.declared(name);
    return Number(/\d+/.exec(version ?? "")?.[0] ?? Infinity);
  }

  folderOf(name: string, from = this.root): string | undefined {
    const folder = path.join(from, "node_modules", name);
    return fs.existsSync(folder)
      ? folder
      : path.dirname(from) === from
        ? undefined
        : this.folderOf(name, path.dirname(from));
  }
}

function settingsAt(file: string): PackageSettings {
  return isFile(file) ? (JSON.parse(readSource(file)) as PackageSettings) : {};
}
