// A transcript names each object's class, and a refactor may rename one.
import { both, type Both } from "../../core/both";
import { declaredNamesIn } from "../../core/code/constants";
import type { Code } from "../../core/code/syntax";
import type { ChangedCode } from "../../search/changed-code";
import type { Side } from "../../search/observe";
import { traceFiles } from "../../search/reach";
import type { SearchableSuite } from "../../suites/suite";

/** A minifier's names are this short, and it gives the same ones to other things each time. */
const MINIFIED = 2;

export function hidingRenamedClasses(
  sides: Both<Side<SearchableSuite>>,
  changes: ChangedCode,
): Both<Side<SearchableSuite>> {
  const loaded = both((side) => sides[side].suite.filesUnderTest(sides[side].version));
  const renamedClasses = [
    ...changes
      .among(loaded)
      .flatMap(({ code }) => renamedBetween(both((side) => (code[side] ? [code[side]] : [])))),
    ...renamedBetween(both((side) => traceFiles(loaded[side]))),
  ];
  return both((side) => ({ ...sides[side], suite: sides[side].suite.under({ renamedClasses }) }));
}

function renamedBetween(code: Both<readonly Code[]>): string[] {
  const { before, after } = both((side) => new Set(code[side].flatMap(declaredNamesIn)));
  return [...new Set([...before, ...after])].filter(
    (name) => before.has(name) !== after.has(name) || name.length <= MINIFIED,
  );
}
