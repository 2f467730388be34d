import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { SuiteFile } from "../../suites/found-files";
import { isSearchable, type BrokenSuite, type Suite } from "../../suites/suite";

/** The old file that a suite was moved from: the only one with its name, or else with its very cases. */
export function movedFrom(departed: readonly (Suite | BrokenSuite)[], suite: Suite): SuiteFile | undefined {
  if (!isSearchable(suite)) return undefined;
  const namesakes = departed.filter((old) => nameOf(old.file) === nameOf(suite.file));
  const twins = (namesakes.length > 0 ? namesakes : departed).filter(
    (old) => "examples" in old && isDeepStrictEqual(old.examples, suite.examples),
  );
  return [namesakes, twins].find(({ length }) => length === 1)?.[0]?.file;
}

function nameOf({ id }: SuiteFile): string {
  return path.basename(id);
}
