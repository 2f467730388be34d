import { UserError } from "../core/errors";
import type { Tree } from "../run/versions/tree";
import { versionOf, type Version } from "../run/versions/version";
import type { Project, SuiteFile } from "./found-files";
import { scanProject } from "./project";
import { maySelectIn, selectionOf, type Selection, type Shard } from "./selection";

/** What a command works on: a tree's code as it is on disk, the files in it, and the cases that are wanted. */
export interface Scope {
  readonly version: Version;
  readonly project: Project;
  readonly selection: Selection;
}

export function scopeOf(tree: Tree, filters: readonly string[] = [], shard?: Shard): Scope {
  const project = scanProject(tree.root);
  return { version: versionOf(tree), project, selection: selectionOf(project, filters, shard) };
}

/** The suites that may hold a wanted case. `folder` names the place that was searched. */
export function filesToOpen({ project, selection }: Scope, folder = project.root): SuiteFile[] {
  if (project.suiteFiles.length > 0) return project.suiteFiles.filter((file) => maySelectIn(file, selection));
  throw new UserError(
    `No cases found: there is no *.cases.ts or *.cases.js file, and no TextTest suite, under ${folder}.\nTo put some code under test: assay pin`,
  );
}
