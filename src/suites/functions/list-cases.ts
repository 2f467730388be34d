import fs from "node:fs";
import path from "node:path";
import { UserError } from "../../core/errors";
import { relativeName } from "../../core/paths";
import { lazy } from "../../core/lazy";
import type { Plan, PlannedCase } from "../../core/plan";
import { baseFor, collisionKey, fileSafe, masterAt, withoutVariant } from "../../store/names";
import type { FoundFile, Project, SuiteFile } from "../found-files";
import { claimantOf } from "../project";
import type { Case } from "../suite";
import { KEPT_CASE, readKeptInputs } from "./kept-inputs";

export const keptScripts = lazy(() => require("./kept-scripts") as typeof import("./kept-scripts"));

export interface CasesFile extends SuiteFile {
  readonly stem: string;
}

/** Gives each of a file's cases, and its kept inputs, a place on disk. Two that would share one are an error. */
export function listCases(project: Project, file: CasesFile, plan: Plan): Case[] {
  const kept = plan.settings.inputKind === "script" ? scriptedCases(file.stem) : keptCases(file.stem);
  const cases = [...plan.cases, ...kept].map((planned): Case => {
    const base = baseFor(file.stem, planned.name) + fileSafe(plan.variantSuffix);
    const text = masterAt(base, plan.extension ?? "txt");
    const bytes = masterAt(base, plan.extension ?? "bin");
    return {
      ...planned,
      id: `${file.id}.${planned.name}${plan.variantSuffix}`,
      base,
      stem: file.stem,
      masterOf: (_name, output) => (output.kind === "text" ? text : bytes),
      masters: [text, bytes],
      received: [text.received, bytes.received],
    };
  });
  const clash = clashIn(project, file, cases);
  if (clash !== undefined) throw new UserError(clash);
  return cases;
}

function keptCases(stem: string): PlannedCase[] {
  const inputs = readKeptInputs(stem);
  return inputs.length === 0 ? [] : [{ name: KEPT_CASE, labelled: true, inputs }];
}

function scriptedCases(stem: string): PlannedCase[] {
  return Array.from(keptScripts().readKeptScripts(stem).cases, ([name, inputs]) => ({
    name,
    labelled: true,
    isNumbered: true,
    inputs,
  }));
}

function clashIn(
  { root, stems, spellings }: Project,
  file: CasesFile,
  cases: readonly Case[],
): string | undefined {
  const names = new Map<string, string>();
  for (const { name, base } of cases) {
    if (name.trim() === "") return "a case needs a name that is not blank";
    const twin = names.get(collisionKey(base));
    if (twin !== undefined) {
      return `the cases "${twin}" and "${name}" would share one approved file, as file names ignore letter case on some systems. Rename one.`;
    }
    names.set(collisionKey(base), name);
    const rival = stems.get(claimantOf(base, stems) ?? file.stem)?.find((source) => source !== file.path);
    if (rival !== undefined) {
      return `the approved file of "${name}" would lie among those of ${relativeName(root, rival)}. Rename one.`;
    }
  }
  const namesake = spellings.get(collisionKey(file.stem))?.find((stem) => stem !== file.stem);
  return namesake && `its name differs from ${path.basename(namesake)} only in letter case. Rename one.`;
}

/** The stored files that belong to none of the cases, in any variant. */
export function leftoversOf(
  stored: readonly FoundFile[],
  cases: readonly Case[],
  hasVariants: boolean,
): FoundFile[] {
  const varied = new Set(hasVariants ? cases.map(({ base }) => withoutVariant(base)) : []);
  const isAnothers = (base: string): boolean =>
    withoutVariant(base) !== base &&
    varied.has(withoutVariant(base)) &&
    !cases.some((each) => each.base === base);
  const claimed = cases.flatMap(({ masters }) => masters.map(({ approved }) => approved));
  const spellings = new Map(claimed.map((approved) => [collisionKey(approved), approved]));
  const leftovers = stored.filter(({ approved, base }) => {
    if (isAnothers(base)) return false;
    const spelling = spellings.get(collisionKey(approved));
    return spelling !== approved && !(spelling !== undefined && isOneFile(spelling, approved));
  });
  return leftovers.map((file) => {
    // `price.eu.light` may be a case of `price`, or else of a `price.eu` that is gone.
    const otherStem = file.base.slice(0, file.base.indexOf(".", (file.stem ?? "").length + 1) + 1);
    return {
      ...file,
      mayBeAnothers: otherStem !== "" && !cases.some(({ base }) => base.startsWith(otherStem)),
    };
  });
}

/** Where letter case is ignored, the file of a case renamed from `Big` to `big` is still in use. */
function isOneFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((file) => fs.statSync(file, { bigint: true, throwIfNoEntry: false }));
  return first !== undefined && first.ino === second?.ino;
}
