import path from "node:path";
import type { Plan } from "../../core/plan";
import type { Runner } from "../../run/runner";
import type { CasesFile, Project } from "../../suites/project";

/** A cases file that only the old side has. It has no plan if it would not load. */
interface DepartedFile {
  readonly file: CasesFile;
  readonly plan?: Plan;
}

export async function departedFiles(
  before: Project,
  after: Project,
  runner: Runner,
): Promise<DepartedFile[]> {
  const remaining = new Set(after.casesFiles.map(({ id }) => id));
  const departed: DepartedFile[] = [];
  for (const file of before.casesFiles.filter(({ id }) => !remaining.has(id))) {
    const opened = await runner.open(file.path);
    departed.push({ file, plan: opened.kind === "opened" ? opened.plan : undefined });
  }
  return departed;
}

/** The old file that a new one was moved from: the only one with its name, or else with its very cases. */
export function movedFrom(
  departed: readonly DepartedFile[],
  file: CasesFile,
  plan: Plan,
): CasesFile | undefined {
  const namesakes = departed.filter((old) => path.basename(old.file.stem) === path.basename(file.stem));
  const twins = (namesakes.length > 0 ? namesakes : departed).filter(
    (old) => JSON.stringify(old.plan?.cases) === JSON.stringify(plan.cases),
  );
  return [namesakes, twins].find(({ length }) => length === 1)?.[0]?.file;
}
