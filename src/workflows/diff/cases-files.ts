import path from "node:path";
import { UserError } from "../../core/errors";
import { crash } from "../../core/outcome";
import type { Plan } from "../../core/plan";
import { shareOut } from "../../core/share-out";
import type { Pool } from "../../run/pool";
import type { Runner } from "../../run/runner";
import { readSource } from "../../run/sources";
import { baseFor } from "../../store/names";
import { Filters } from "../../suites/filters";
import type { CasesFile, Project } from "../../suites/project";
import type { Suite } from "../../suites/suite";
import { forEachSuite } from "../open-suites";
import type { SearchOptions } from "../search/inputs";
import { compareFile } from "./compare-file";
import { departedFiles, movedFrom } from "./counterparts";
import type { Both } from "./duel";
import { merged, type Findings } from "./findings";

/** Compares each of the new side's cases files with its counterpart on the old side. */
export async function compareCasesFiles(
  projects: Both<Project>,
  pools: Both<Pool>,
  filters: Filters,
  options: SearchOptions,
): Promise<Findings> {
  const [departed, { results: suites, broken }] = await Promise.all([
    departedFiles(projects.before, projects.after, pools.before.runners[0]),
    forEachSuite(projects.after, filters, pools.after, (suite) => suite),
  ]);
  const pairings = suites
    .filter(({ cases }) => cases.length > 0)
    .map((suite) => ({
      suite,
      old:
        projects.before.casesFiles.find(({ id }) => id === suite.file.id) ??
        movedFrom(departed, suite.file, suite.plan),
    }));
  const couples = pools.after.runners.map((after, index) => ({
    after,
    before: pools.before.runners[index] as Runner,
  }));
  const compared = await shareOut(couples, pairings, async ({ suite, old }, runners) => {
    const wanted = (name: string): boolean =>
      filters.accept({ ...suite.file, id: `${suite.file.id}.${name}`, base: baseFor(suite.file.stem, name) });
    try {
      return await compareWithOld(suite, old, runners, wanted, options);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { problems: [{ id: suite.file.id, side: "after", crash: crash(error.message) }] } as const;
    }
  });

  const gone = filters.isEmpty
    ? departed.filter(({ file }) => !pairings.some(({ old }) => old === file))
    : [];
  return merged([
    { problems: broken.map((each) => ({ id: each.file.id, side: "after", crash: each.crash })) },
    ...compared,
    {
      removed: gone.flatMap(
        ({ file, plan }) => plan?.cases.map(({ name }) => `${file.id}.${name}`) ?? [file.id],
      ),
    },
  ]);
}

async function compareWithOld(
  suite: Suite,
  old: CasesFile | undefined,
  { before, after }: Both<Runner>,
  isWanted: (name: string) => boolean,
  options: SearchOptions,
): Promise<Partial<Findings>> {
  const { id, path: file } = suite.file;
  const oldFile = old?.path ?? path.join(before.tree.root, path.relative(after.tree.root, file));
  before.substitutes = new Map(old ? [] : [[oldFile, readSource(file)]]);
  const caveats: Findings["caveats"] =
    old === undefined
      ? [{ id, kind: "borrowed cases file" }]
      : old.id === id
        ? []
        : [{ id, kind: "moved cases file", from: old.id }];
  const opened = await before.open(oldFile);
  if (opened.kind === "crashed") return { caveats, problems: [{ id, side: "before", crash: opened }] };

  const onlyIn = (plan: Plan, other?: Plan): string[] => {
    const shared = new Set(other?.cases.map(({ name }) => name));
    return plan.cases.flatMap(({ name }) => (!shared.has(name) && isWanted(name) ? `${id}.${name}` : []));
  };
  const sides = { before: { runner: before, file: oldFile }, after: { runner: after, file } };
  return merged([
    { caveats, added: onlyIn(suite.plan, old && opened.plan), removed: onlyIn(opened.plan, suite.plan) },
    await compareFile(suite, sides, options),
  ]);
}
