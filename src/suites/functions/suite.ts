import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import { lazy } from "../../core/lazy";
import type { Leniency } from "../../core/outputs";
import type { Plan } from "../../core/plan";
import { isInstalled, readSource } from "../../run/loader/files";
import type { CasesSource, Runner } from "../../run/runner";
import { isFile } from "../../store/files";
import { baseFor } from "../../store/names";
import { isSetting } from "../project";
import type { Scope } from "../scope";
import { isSelected } from "../selection";
import type { SearchableSuite } from "../suite";
import { dependenciesOf, linkTargetsOf } from "./dependencies";
import { KEPT_CASE, keepInputs } from "./kept-inputs";
import { keptScripts, leftoversOf, listCases, type CasesFile } from "./list-cases";

const observing = lazy(() => require("./observe") as typeof import("./observe"));

const MAX_LOADING_MS = 10_000;
const FROZEN_DATE = '. Date stands still, so code that waits for it to move needs clock: "virtual".';

/** The suite of a cases file that has loaded. `borrowed` is its text, if it is not on disk. */
export function functionSuite(
  scope: Scope,
  file: CasesFile,
  runner: Runner,
  plan: Plan,
  borrowed?: string,
): SearchableSuite {
  const { project, selection } = scope;
  const cases = listCases(project, file, plan);
  const keepsScripts = plan.settings.inputKind === "script";
  // More likely than that every script was deleted, their file was lost or never committed.
  const hasLostScripts = keepsScripts && cases.length === plan.cases.length;
  const leftovers = leftoversOf(project.stored.get(file.stem) ?? [], cases, plan.variantSuffix !== "").map(
    (each) => (hasLostScripts ? { ...each, mayBeAnothers: true } : each),
  );
  const contents = {
    kind: "suite",
    file,
    cases: cases.filter((each) => isSelected(each, selection)),
    leftovers: leftovers.filter((each) => isSelected(each, selection)),
    allCases: cases,
    examples: keepsScripts ? cases : plan.cases,
    concurrency: 1,
  } as const;
  const leniency: Leniency = { exactLineEndings: plan.exactLineEndings, tolerance: plan.settings.tolerance };

  /** `source` is the file that runs the inputs, which in an old version may be another. */
  const suiteOn = (runner: Runner, source: CasesSource): SearchableSuite => ({
    ...contents,
    runner,
    using: (other) => suiteOn(other, source),
    settings: source.settings ?? {},
    under: (settings) => suiteOn(runner, { ...source, settings: { ...source.settings, ...settings } }),
    underRulesOf: (release) =>
      suiteOn(runner, { ...source, release, settings: { ...source.settings, release } }),
    upgrade: plan.settings.release && ((rewritten) => keptScripts().upgradeScripts(file.stem, rewritten)),
    show: (input) => input,

    async run(version, input) {
      const outcome = await runner
        .on(version)
        .ask(source, "run", [input, source.settings ?? {}, runner.timeoutMs]);
      if (outcome.kind === "ran") return { ...outcome, leniency };
      return outcome.timedOut && !plan.settings.clock
        ? { ...outcome, reason: outcome.reason + FROZEN_DATE }
        : outcome;
    },

    observe: (version, inputs, options) =>
      observing().observe({ runner, version, source, leniency }, inputs, options),
    tryMutants: (version, ...request) =>
      observing().tryMutants({ runner, version, source, leniency }, ...request),

    async counterpartIn(version, old) {
      const place = path.join(version.tree.root, path.relative(project.root, file.path));
      // Both sides run under today's rules, or those would be the difference.
      const { release } = source;
      const oldSource = old
        ? { path: old.path, release }
        : { path: place, borrowed: readSource(file.path), release };
      const opened = await runner.on(version).ask(oldSource, "plan", []);
      if (opened.kind === "crashed") return opened;
      const names = old ? opened.plan.cases.map(({ name }) => name) : [];
      // Kept inputs run on both sides, and are no case that a refactor adds.
      const oldCases = [...names, ...cases.slice(plan.cases.length).map(({ name }) => name)].map((name) => ({
        id: `${file.id}.${name}${plan.variantSuffix}`,
        base: baseFor(file.stem, name),
        stem: file.stem,
      }));
      return {
        kind: "counterpart",
        suite: suiteOn(runner, { ...oldSource, settings: opened.plan.settings }),
        cases: oldCases,
        sharedFiles: [],
      };
    },

    // A process that crashed may have loaded more than it told.
    dependencies: (version, hasCrashed) =>
      dependenciesOf(
        file.stem,
        hasCrashed ? undefined : [...runner.on(version).importsOf(source), ...linkTargetsOf(cases)],
      ),

    filesUnderTest: (version) =>
      runner
        .on(version)
        .importsOf(source)
        .filter((each) => each !== source.path && isProjectCode(each))
        .sort(),

    generator: plan.hasGenerator
      ? async (origin, count) => {
          const drawn = await runner.on(scope.version).ask(source, "draw", [origin, count]);
          if (Array.isArray(drawn)) return drawn;
          throw new UserError(`its inputs generator failed: ${drawn.reason}`);
        }
      : undefined,

    async traceOfLoading(version) {
      const opened = await runner.on(version).ask(source, "replan", [plan.settings]);
      return { reached: [], steps: 0, ...opened };
    },

    async reopenedOn(version) {
      const opened = await runner
        .on(version)
        .ask(source, "replan", [plan.settings], Math.min(runner.timeoutMs, MAX_LOADING_MS));
      if (opened.kind === "crashed") return undefined;
      try {
        return isDeepStrictEqual(opened.plan, plan) ? this : functionSuite(scope, file, runner, opened.plan);
      } catch (error) {
        if (error instanceof UserError) return undefined;
        throw error;
      }
    },

    keep: (inputs) => keep(file, plan, inputs),
  });
  return suiteOn(runner, {
    path: file.path,
    borrowed,
    settings: plan.settings,
    release: plan.settings.release,
  });
}

function keep({ id, stem }: CasesFile, plan: Plan, inputs: readonly JsonInput[]): string {
  if (plan.settings.inputKind === "script") {
    keptScripts().keepScripts(stem, inputs, plan);
    return id;
  }
  if (plan.cases.some(({ name }) => name.toLowerCase() === KEPT_CASE))
    throw new UserError(
      `${id} has a case named "${KEPT_CASE}", which is the name for kept inputs. Rename it.`,
    );
  keepInputs(stem, inputs);
  return `${id}.${KEPT_CASE}`;
}

function isProjectCode(file: string): boolean {
  return (
    /\.(?:[cm]?[jt]sx?|json)$|[\\/][^.\\/]+$/.test(file) &&
    !isInstalled(file) &&
    !isSetting(file) &&
    isFile(file)
  );
}
