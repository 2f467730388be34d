// Opens suites of either kind. Nothing above this folder needs to know which is which.
import { UserError } from "../core/errors";
import type { JsonInput } from "../core/json-input";
import { lazy } from "../core/lazy";
import { crash, type Crash } from "../core/outputs";
import type { Opened } from "../run/cases/loaded-cases";
import { readSource } from "../run/loader/files";
import type { Runner } from "../run/runner";
import { parseStoredFile } from "../store/names";
import type { Candidate, Project, SuiteFile } from "./found-files";
import { dependenciesOf } from "./functions/dependencies";
import { keptScripts } from "./functions/list-cases";
import { sourceOf } from "./functions/source";
import { functionSuite } from "./functions/suite";
import type { Scope } from "./scope";
import { firstUnmatched, isSelected, requireAllMatched, type Selection } from "./selection";
import type { BrokenSuite, Dependencies, Suite } from "./suite";
import { appOf } from "./texttest/layout";

export { sourceOf } from "./functions/source";
export { openUnwritten } from "./functions/unwritten";

/** Only a project that has a TextTest suite loads what reads one. */
const textTest = lazy(() => require("./texttest/suite") as typeof import("./texttest/suite"));

export async function openSuite(scope: Scope, file: SuiteFile, runner: Runner): Promise<Suite | BrokenSuite> {
  const opened = file.stem && (await runner.on(scope.version).ask(sourceOf(file), "plan", []));
  return openSuiteNow(scope, file, runner, () => opened as Opened);
}

/** For a caller that cannot wait, and has its own way to `load` a cases file. */
export function openSuiteNow(
  scope: Scope,
  file: SuiteFile,
  runner: Runner,
  load: () => Opened,
): Suite | BrokenSuite {
  const { stem } = file;
  try {
    if (stem === undefined) return textTest().textTestSuite(scope, file, runner);
    const opened = load();
    if (opened.kind === "crashed") return broken(scope.project, file, opened);
    return functionSuite(scope, { ...file, stem }, runner, opened.plan);
  } catch (error) {
    if (error instanceof UserError) return broken(scope.project, file, crash(error.message));
    throw error;
  }
}

/** Whether a cases file holds scripts, going by its text. */
export function isPinnedSuite(file: SuiteFile): boolean {
  return file.isSearchable && readSource(file.path).includes("calls(");
}

type Scripts = Map<string, JsonInput[]>;

/** The scripts beside a cases file, by their case's name, whether or not that file loads. */
export function keptScriptsOf({ stem = "" }: SuiteFile): {
  cases: Scripts;
  replace: (cases: Scripts) => void;
} {
  const { readKeptScripts, replaceScripts } = keptScripts();
  return { cases: readKeptScripts(stem).cases, replace: (cases) => replaceScripts(stem, cases) };
}

/** Leaves out the broken suites that the filters are plainly not about. */
export function relevantAmong<Kind extends Suite | BrokenSuite>(
  suites: readonly Kind[],
  selection: Selection,
): Kind[] {
  // What is broken may have held the match.
  if (firstUnmatched(selection, suites.flatMap(candidatesIn)) !== undefined) return [...suites];
  const isAskedFor = (candidate: Candidate): boolean => isSelected(candidate, { filters: selection.filters });
  return suites.filter(
    (suite) => suite.kind === "suite" || !suite.file.stem || candidatesIn(suite).some(isAskedFor),
  );
}

/** A filter that matches nothing is an error, unless a broken suite may have held its match. */
export function requireMatches(suites: readonly (Suite | BrokenSuite)[], selection: Selection): void {
  if (suites.every(({ kind }) => kind === "suite"))
    requireAllMatched(selection, suites.flatMap(candidatesIn));
}

/** The cases that can be named without running any code. */
export function namedCases({ project, version }: Scope): Candidate[] {
  const tests = project.suiteFiles.flatMap((file) =>
    file.stem ? [] : textTest().listedIn(version.tree, file),
  );
  return [...[...project.stored.values()].flat(), ...tests];
}

/** What may outdate a suite that is still running. A program's own writes must not, or it would never end. */
export function dependenciesWhileRunning({ stem }: SuiteFile): Dependencies {
  return stem === undefined ? { files: [], include: () => false } : dependenciesOf(stem);
}

function candidatesIn({ allCases, leftovers }: Suite | BrokenSuite): Candidate[] {
  return [...allCases, ...leftovers];
}

function broken({ stored }: Project, file: SuiteFile, crash: Crash): BrokenSuite {
  const { stem, prefix } = file;
  const isOwnResult = ({ name, received }: { name?: string; received: string }): boolean =>
    name !== undefined && received.startsWith(prefix) && appOf(received) === appOf(file.path);
  const own = (stored.get(stem) ?? []).filter((each) => stem !== undefined || isOwnResult(each));
  const dependencies = stem
    ? dependenciesOf(stem)
    : { files: [], include: (each: string) => !parseStoredFile(each) };
  const allCases = [{ id: file.id, base: stem ?? file.path, stem }];
  return {
    kind: "broken",
    file,
    crash,
    leftovers: own,
    allCases,
    dependencies: () => dependencies,
  };
}
