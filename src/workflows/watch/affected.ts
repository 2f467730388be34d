import path from "node:path";
import { parseStoredFile } from "../../store/names";
import { keptInputsFile } from "../../suites/kept-inputs";
import { stemOf } from "../../suites/project";
import type { Checked } from "../check";

const CODE = /\.(?:[cm]?[jt]sx?|json)$/;
const SETTINGS = /^(?:tsconfig.*\.json|package(?:-lock)?\.json|yarn\.lock|pnpm-lock\.yaml)$/;

export function isSetting(file: string): boolean {
  return SETTINGS.test(path.basename(file));
}

/** Whether a change to a file may alter the verdicts that have been reached. */
export function affects(changed: string, { file, imports, dependsOn }: Checked): boolean {
  const stored = parseStoredFile(changed);
  if (dependsOn !== undefined) return stored === undefined && dependsOn(changed);
  if (stored !== undefined) return stored.role === "approved" && stored.base.startsWith(`${stemOf(file)}.`);
  if (isSetting(changed) || changed === keptInputsFile(stemOf(file)) || imports?.includes(changed))
    return true;
  if (!CODE.test(changed)) return false;
  // A new `a.ts` may take the place of the `a.js` or `a/index.js` that was imported.
  return imports?.some((imported) => importNameOf(imported) === importNameOf(changed)) ?? true;
}

function importNameOf(file: string): string {
  return file.replace(CODE, "").replace(/[\\/]index$/, "");
}
