// The learner's code, now and at the start of the step. Tests and settings are no part of it.
import path from "node:path";
import { both, type Both } from "../../core/both";
import { designOf, type Design } from "../../core/code/design";
import { parseCode, type Code } from "../../core/code/syntax";
import { phrasesOf } from "../../core/code/tokens";
import { readSource } from "../../run/loader/files";
import { git, textsAt } from "../../run/versions/git";
import { isFile } from "../../store/files";
import { isCasesOrTestFile } from "../../suites/project";
import { startOfStep } from "./history";

export async function codeOfStep(root: string): Promise<Both<Code[]>> {
  const start = await startOfStep(root);
  const [old, now] = await Promise.all([
    codeFiles(root, ["ls-tree", "-r", "--name-only", "-z", start]),
    codeFiles(root, ["ls-files", "--cached", "--others", "--exclude-standard", "-z"]),
  ]);
  const texts = await textsAt(root, start, old);
  return {
    before: old.flatMap((file, index) => parseCode(file, texts[index] ?? "") ?? []),
    after: now.filter(isFile).flatMap((file) => parseCode(file, readSource(file)) ?? []),
  };
}

/** Comments, types, quotes and layout do not count. */
export function hasChanged(code: Both<readonly Code[]>): boolean {
  const { before, after } = both((side) =>
    code[side]
      .map((each) =>
        phrasesOf(each)
          .flat()
          .map(({ label }) => label)
          .join("\0"),
      )
      .filter(Boolean)
      .sort()
      .join("\n"),
  );
  return before !== after;
}

export async function designOfStep(root: string): Promise<Both<Design>> {
  const code = await codeOfStep(root);
  return both((side) => designOf(code[side]));
}

async function codeFiles(root: string, words: readonly string[]): Promise<string[]> {
  const names = new Set((await git(root, words)).split("\0"));
  return [...names]
    .filter((name) => /(?<!\.config)\.[cm]?[jt]s$/.test(name) && !isCasesOrTestFile(name))
    .map((name) => path.join(root, name));
}
