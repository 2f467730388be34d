import { applyEdits, type Edit } from "./edits";
import { replacementsFor } from "./mutations";
import { probesFor, type TracedCode } from "./regions";
import { placesIn, rangeOf, type Range } from "./syntax";

/** Some code with one small change. */
export interface Mutant extends Edit {
  readonly code: TracedCode;
  /** A run that does not enter this region cannot meet the change. */
  readonly region: number;
}

export function mutantsOf(code: TracedCode): Mutant[] {
  return placesIn(code.program).flatMap((place) => {
    const { node } = place;
    const replacements = replacementsFor(place, code);
    if (replacements.length === 0) return [];
    // An emptied function matters when it is called, not when it is made.
    const firstToRun =
      node.type === "BlockStatement" ? node.body.find(({ type }) => type !== "FunctionDeclaration") : node;
    if (firstToRun === undefined) return [];
    const region = code.regions.findLast((each) => contains(each, rangeOf(firstToRun)))?.id ?? 0;
    return replacements.map((text) => ({ ...rangeOf(node), text, code, region }));
  });
}

/** The whole file as the mutant has it, still traced. */
export function sourceOf(mutant: Mutant): string {
  const spared = mutant.code.regions.filter(
    (region) => contains(region, mutant) || !contains(mutant, region),
  );
  // The spaces keep `return!a` and `a- -1` from running together with what replaces a part of them.
  return applyEdits(mutant.code.source, [...probesFor(spared), { ...mutant, text: ` ${mutant.text} ` }]);
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}
