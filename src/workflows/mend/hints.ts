// Tells a check where something that a suite has lost seems to be.
import { importsIn } from "../../core/code/imports";
import { attempt, Thrown } from "../../core/print/reflection";
import { relativeName } from "../../core/paths";
import type { CaseResult } from "../../core/verdict";
import type { SuiteFile } from "../../suites/found-files";
import type { Scope } from "../../suites/scope";
import { draftOf, namesIn } from "./draft";
import { exportLostIn, Whereabouts } from "./whereabouts";

/** Gives a crashed case of a pinned suite the modules or the export that it has `lost`. */
export function hinterFor({ version: { tree } }: Scope): (result: CaseResult, file: SuiteFile) => CaseResult {
  const whereabouts = new Whereabouts(tree);
  const lossesOf = (reason: string, file: SuiteFile): NonNullable<CaseResult["lost"]> => {
    const { text, entries } = draftOf(file);
    const [names, what] = [entries.flatMap(namesIn), exportLostIn(reason)];
    if (what === undefined)
      return whereabouts.modulesLostBy(file.path, names).map(({ specifier, guesses }) => ({
        what: specifier,
        guesses: guesses.slice(0, 1).map((each) => relativeName(tree.root, each)),
      }));
    const module = whereabouts.fileOf(importsIn(text).find((each) => each.startsWith(".")) ?? "", file.path);
    return [
      {
        what,
        guesses: whereabouts.placesFor(what, module, names).map((place) => whereabouts.describe(place)),
      },
    ];
  };
  return (result, file) => {
    // A damaged inputs file is the crash's own reason.
    const lost = result.crash && attempt(() => lossesOf(result.crash?.reason ?? "", file));
    return !lost || lost instanceof Thrown ? result : { ...result, lost: lost as CaseResult["lost"] };
  };
}
