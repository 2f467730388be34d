// A request is the same request whichever client has sent it.
import { both, type Both } from "../../core/both";
import { importsPackage } from "../../core/code/imports";
import { readSource } from "../../run/loader/files";
import type { Side } from "../../search/side";
import type { SearchableSuite } from "../../suites/suite";

const PACKAGES = ["axios", "node-fetch", "got", "superagent", "request", "needle"];
const BUILT_IN = { fetch: /(?<![\w.])fetch\(/, "node:http": /\bhttps?\.(?:get|request)\(/ };

export function withRequestsAlike(sides: Both<Side<SearchableSuite>>): Both<Side<SearchableSuite>> {
  const { before, after } = both((side) => clientsOf(sides[side]));
  const hasMoved = before !== after && before !== "" && after !== "";
  return hasMoved
    ? both((side) => ({ ...sides[side], suite: sides[side].suite.under({ sendsAlike: true }) }))
    : sides;
}

function clientsOf({ suite, version }: Side<SearchableSuite>): string {
  const texts = suite.filesUnderTest(version).map(readSource);
  const clientsIn = (text: string): string[] => [
    ...PACKAGES.filter((name) => importsPackage(text, name)),
    ...Object.entries(BUILT_IN).flatMap(([name, use]) => (use.test(text) ? name : [])),
  ];
  return [...new Set(texts.flatMap(clientsIn))].sort().join();
}
