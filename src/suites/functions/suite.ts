import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../core/errors";
import type { JsonInput } from "../../core/json-input";
import type { Leniency } from "../../core/outputs";
import type { Plan } from "../../core/plan";
import { isInstalled, readSource } from "../../run/loader/files";
import type { CasesSource, Runner } from "../../run/runner";
import { isFile } from "../../store/files";
import { baseFor } from "../../store/names";
import type { Scope } from "../scope";
import { isSelected } from "../selection";
import type { SearchableSuite } from "../suite";
import { dependenciesOf } from "./dependencies";
import { KEPT_CASE, keepInputs } from "./kept-inputs";
import { leftoversOf, listCases, type CasesFile } from "./list-cases";

/** The suite of a cases file that has loaded. */
export function functionSuite(scope: Scope, file: CasesFile, runner: Runner, plan: Plan): SearchableSuite {
  const { project, selection } = scope;
  const cases = listCases(project, file, plan);
  const leftovers = leftoversOf(project.stored.get(file.stem) ?? [], cases);
  const contents = {
    kind: "suite",
    file,
    cases: cases.filter((each) => isSelected(each, selection)),
    leftovers: leftovers.filter((each) => isSelected(each, selection)),
    allCases: cases,
    examples: plan.cases,
    concurrency: 1,
  } as const;
  const leniency: Leniency = { exactLineEndings: plan.exactLineEndings };

  /** `source` is the file that runs the inputs, which in an old version may be another. */
  const suiteOn = (runner: Runner, source: CasesSource): SearchableSuite => ({
    ...contents,
    runner,
    using: (other) => suiteOn(other, source),
    show: (input) => input,

    async run(version, input) {
      const outcome = await runner.on(version).ask(source, "run", [input, runner.timeoutMs]);
      return outcome.kind === "ran" ? { ...outcome, leniency } : outcome;
    },

    observe(version, inputs, options) {
      const { observe } = require("./observe") as typeof import("./observe");
      return observe({ runner, version, source, leniency }, inputs, options);
    },

    async counterpartIn(version, old) {
      const place = path.join(version.tree.root, path.relative(project.root, file.path));
      const oldSource = old ? { path: old.path } : { path: place, borrowed: readSource(file.path) };
      const opened = await runner.on(version).ask(oldSource, "plan", []);
      if (opened.kind === "crashed") return opened;
      const names = old ? opened.plan.cases.map(({ name }) => name) : [];
      // Kept inputs run on both sides, and are no case that a refactor adds.
      const oldCases = [...names, ...cases.slice(plan.cases.length).map(({ name }) => name)].map((name) => ({
        id: `${file.id}.${name}`,
        base: baseFor(file.stem, name),
        stem: file.stem,
      }));
      return { kind: "counterpart", suite: suiteOn(runner, oldSource), cases: oldCases, sharedFiles: [] };
    },

    async dependencies(version, hasCrashed) {
      // A process that crashed may have taken its list with it.
      const imports = hasCrashed ? undefined : await runner.on(version).ask(source, "imports", []);
      return dependenciesOf(file.stem, Array.isArray(imports) ? imports : undefined);
    },

    async filesUnderTest(version) {
      const { files } = await this.dependencies(version, false);
      return files.filter((each) => each !== source.path && !isInstalled(each) && isFile(each)).sort();
    },

    generator: plan.hasGenerator
      ? async (origin, count) => {
          const drawn = await runner.on(scope.version).ask(source, "draw", [origin, count]);
          if (Array.isArray(drawn)) return drawn;
          throw new UserError(`its inputs generator failed: ${drawn.reason}`);
        }
      : undefined,

    async hasSameCasesOn(version) {
      const opened = await runner.on(version).ask(source, "replan", []);
      return opened.kind === "opened" && isDeepStrictEqual(opened.plan, plan);
    },

    keep: (inputs) => keep(file, plan, inputs),
  });
  return suiteOn(runner, { path: file.path });
}

function keep({ id, stem }: CasesFile, plan: Plan, inputs: readonly JsonInput[]): string {
  if (plan.cases.some(({ name }) => name.toLowerCase() === KEPT_CASE))
    throw new UserError(
      `${id} has a case named "${KEPT_CASE}", which is the name for kept inputs. Rename it.`,
    );
  keepInputs(stem, inputs);
  return `${id}.${KEPT_CASE}`;
}
