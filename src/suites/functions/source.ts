import { attempt, isObject } from "../../core/print/reflection";
import { releaseOfScripts } from "../../core/releases";
import { decodeTyped } from "../../core/saved-text";
import type { CasesSource } from "../../run/runner";
import { readIfPresent } from "../../store/files";
import type { SuiteFile } from "../found-files";
import { keptInputsFile } from "./kept-inputs";

/** A cases file, with the release whose rules it must load under. A damaged inputs file is reported when its cases are listed. */
export function sourceOf({ path, stem }: SuiteFile): CasesSource {
  const saved = attempt(() => {
    const bytes = stem === undefined ? undefined : readIfPresent(keptInputsFile(stem));
    return bytes && (JSON.parse(decodeTyped(bytes)) as unknown);
  });
  return { path, release: isObject(saved) ? releaseOfScripts(Number(saved.version)) : undefined };
}
