import fs from "node:fs";
import path from "node:path";
import { messageOf } from "../core/errors";
import { crash, type Crash } from "../core/outcome";
import type { Plan, PlannedCase } from "../core/plan";
import type { Master } from "../core/verdict";
import type { Opened } from "../run/loaded-cases";
import { relativeName } from "../core/paths";
import { baseFor, collisionKey, masterAt } from "../store/names";
import { KEPT_CASE, readKeptInputs } from "./kept-inputs";
import { claimantOf, type CasesFile, type FoundFile, type Project } from "./project";

export interface Case extends PlannedCase {
  readonly id: string;
  /** The path of its files without `.approved.txt` or the like. */
  readonly base: string;
  readonly stem: string;
  /** Where its output goes, by the kind that it turns out to be. */
  readonly masters: { readonly text: Master; readonly bytes: Master };
}

/** A cases file that loaded, with a place on disk for each case. */
export interface Suite {
  readonly kind: "suite";
  readonly file: CasesFile;
  readonly plan: Plan;
  readonly cases: readonly Case[];
  /** Approved and received files that bear its stem and belong to none of its cases. */
  readonly leftovers: readonly FoundFile[];
}

export function suiteOf(project: Project, file: CasesFile, opened: Opened): Suite | Crash {
  if (opened.kind === "crashed") return opened;
  const { plan } = opened;
  const kept = keptCaseOf(file);
  if (!Array.isArray(kept)) return kept;
  const cases = [...plan.cases, ...kept].map((planned): Case => {
    const base = baseFor(file.stem, planned.name);
    const masters = {
      text: masterAt(base, plan.extension ?? "txt"),
      bytes: masterAt(base, plan.extension ?? "bin"),
    };
    return { ...planned, id: `${file.id}.${planned.name}`, base, stem: file.stem, masters };
  });
  const clash = clashIn(project, file, cases);
  if (clash !== undefined) return crash(clash);
  return {
    kind: "suite",
    file,
    plan,
    cases,
    leftovers: leftoversOf(project.stored.get(file.stem) ?? [], cases),
  };
}

function keptCaseOf({ stem }: CasesFile): PlannedCase[] | Crash {
  try {
    const inputs = readKeptInputs(stem);
    return inputs.length === 0 ? [] : [{ name: KEPT_CASE, labelled: true, inputs }];
  } catch (error) {
    return crash(messageOf(error));
  }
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

function leftoversOf(stored: readonly FoundFile[], cases: readonly Case[]): FoundFile[] {
  const claimed = cases.flatMap(({ masters }) => [masters.text.approved, masters.bytes.approved]);
  const spellings = new Map(claimed.map((approved) => [collisionKey(approved), approved]));
  return stored.filter(({ approved }) => {
    const spelling = spellings.get(collisionKey(approved));
    return spelling !== approved && !(spelling !== undefined && isOneFile(spelling, approved));
  });
}

/** Where letter case is ignored, the file of a case renamed from `Big` to `big` is still in use. */
function isOneFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((file) => fs.statSync(file, { bigint: true, throwIfNoEntry: false }));
  return first !== undefined && first.ino === second?.ino;
}
