import path from "node:path";
import { globSync } from "tinyglobby";
import type { Code } from "../../core/code/syntax";
import type { Settings } from "../../core/plan";
import { scalar } from "../../core/script/script";
import type { Tree } from "../../run/versions/tree";
import type { Knowledge } from "../knowledge";
import { formsIn, tablesIn } from "../knowledge/forms";
import { codeOf } from "../knowledge/links";
import { textsOf } from "../knowledge/project-texts";
import { Answers } from "./answers";
import { Data } from "./data";

/** An SQLSTATE for a broken constraint or a conflict, or a code of MySQL's. */
const DATABASE_ERROR = /^(?:(?:2[23]|40)[\dP]{3}|ER_\w+)$/;
const MAX_FAILURES = 3;

/** What the project says of its data, and the answers that follow from that. */
export function dataOf(
  tree: Tree,
  code: readonly Code[],
  { usage }: Knowledge,
  { databases }: Settings,
): { data: Data; answers: Answers } {
  const { sources, sharedTextOf } = textsOf(tree);
  const tables = globSync("**/*.sql", { cwd: tree.root, ignore: ["**/node_modules/**"], deep: 5 })
    .sort()
    .flatMap((file) => tablesIn(sharedTextOf(path.join(tree.root, file)) ?? ""));
  // A file that holds only types is never loaded.
  const imported = code
    .flatMap(({ file }) => sources.importedBy(file))
    .filter((file) => !code.some((each) => each.file === file));
  const all = [...code, ...[...new Set(imported)].flatMap((file) => codeOf(tree, file) ?? [])];
  const words = new Set(all.flatMap(({ source }) => source.match(/\w+/g) ?? []));
  const uses = (kind: string): boolean => databases?.some((name) => name.startsWith(kind)) === true;
  const data = new Data([...tables, ...all.flatMap(formsIn)], usage, words, uses("mongo"));
  const compared = (usage.compared.get("status") ?? []).flatMap((each) =>
    each.kind === "scalar" && Number(each.value) >= 400 ? Number(each.value) : [],
  );
  const statuses = [...new Set([500, ...compared])].slice(0, MAX_FAILURES);
  const named = [...usage.strings].filter((text) => DATABASE_ERROR.test(text)).map(scalar);
  const codes = [...named, ...(usage.compared.get("code") ?? [])].slice(0, MAX_FAILURES);
  return { data, answers: new Answers(data, statuses, codes, uses("mysql")) };
}
