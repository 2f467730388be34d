import type { Node } from "@babel/types";
import { applyEdits, type Edit } from "./edits";
import { replacementsFor } from "./mutations";
import { probesFor, regionFinder, type Region, type TracedCode } from "./regions";
import { slipFinder } from "./slips";
import { placesIn, rangeOf, type Place, type Range } from "./syntax";

/** Some code with one small change. */
export interface Mutant extends Edit {
  readonly code: TracedCode;
  /** The change is to this node, or to a part of it. */
  readonly node: Node;
  /** A run that does not enter this region cannot meet the change. */
  readonly region: number;
}

export function mutantsOf(code: TracedCode): Mutant[] {
  const slipsAt = slipFinder(code);
  return mutantsBy(code, (place) => {
    const basic = basicEditsAt(place, code);
    return [...basic, ...slipsAt(place).filter((slip) => !basic.some(({ text }) => text === slip.text))];
  });
}

/** Only the changes to one operator, value or statement, without the slips. */
export function basicMutantsOf(code: TracedCode): Mutant[] {
  return mutantsBy(code, (place) => basicEditsAt(place, code));
}

function basicEditsAt(place: Place, code: TracedCode): Edit[] {
  return replacementsFor(place, code).map((text) => ({ ...rangeOf(place.node), text }));
}

function mutantsBy(code: TracedCode, editsAt: (place: Place) => Edit[]): Mutant[] {
  const [places, regionAt] = [placesIn(code.program), regionFinder(code)];
  const innermost = new Map<Node, Region | undefined>([[code.program, code.regions[0]]]);
  for (const { node, parent } of places) innermost.set(node, regionAt(node) ?? innermost.get(parent));

  return places.flatMap((place) => {
    const { node } = place;
    const edits = editsAt(place);
    if (edits.length === 0) return [];
    // An emptied function matters when it is called, not when it is made.
    const firstToRun =
      node.type === "BlockStatement" ? node.body.find(({ type }) => type !== "FunctionDeclaration") : node;
    if (firstToRun === undefined) return [];
    const region = (innermost.get(firstToRun) ?? innermost.get(node))?.id ?? 0;
    return edits.map((edit) => ({ ...edit, code, node, region }));
  });
}

/** The whole file as the mutant has it, still traced. */
export function sourceOf(mutant: Mutant): string {
  return mutatedPart(mutant, { start: 0, end: mutant.code.source.length }, mutant.code.regions);
}

/** A part of the file as the mutant has it, with probes for these regions of it. */
export function mutatedPart(mutant: Mutant, { start, end }: Range, regions: readonly Region[]): string {
  const spared = regions.filter((region) => contains(region, mutant) || !contains(mutant, region));
  // The spaces keep `return!a` and `a- -1` from running together with what replaces a part of them.
  const edits = [...probesFor(spared), { ...mutant, text: ` ${mutant.text} ` }];
  return applyEdits(
    mutant.code.source.slice(start, end),
    edits.map((edit) => ({ start: edit.start - start, end: edit.end - start, text: edit.text })),
  );
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}
