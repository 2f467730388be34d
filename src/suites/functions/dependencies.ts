import { linkTargetOf } from "../../store/files";
import { parseStoredFile } from "../../store/names";
import { isSetting } from "../project";
import type { Case, Dependencies } from "../suite";
import { keptInputsFile } from "./kept-inputs";

const CODE = /\.(?:[cm]?[jt]sx?|json)$/;

/** A cases file whose imports are not known may depend on any code. */
export function dependenciesOf(stem: string, imports?: readonly string[]): Dependencies {
  function include(changed: string): boolean {
    if (imports?.includes(changed)) return true;
    const stored = parseStoredFile(changed);
    if (stored !== undefined) return stored.role === "approved" && stored.base.startsWith(`${stem}.`);
    if (isSetting(changed) || changed === keptInputsFile(stem) || linkTargetOf(changed) !== changed)
      return true;
    if (!CODE.test(changed)) return false;
    // A new `a.ts` may take the place of the `a.js` or `a/index.js` that was imported.
    return imports?.some((imported) => importNameOf(imported) === importNameOf(changed)) ?? true;
  }
  return { files: imports ?? [], include };
}

function importNameOf(file: string): string {
  return file.replace(CODE, "").replace(/[\\/]index$/, "");
}

/** The files that linked masters stand for. */
export function linkTargetsOf(cases: readonly Case[]): string[] {
  const approved = cases.flatMap(({ masters }) => masters.map((master) => master.approved));
  return approved.map(linkTargetOf).filter((target, index) => target !== approved[index]);
}
