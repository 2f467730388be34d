import fs from "node:fs";
import path from "node:path";
import pLimit from "p-limit";
import type { Master } from "../../core/verdict";
import type { Tree } from "../../run/versions/tree";
import { isFile } from "../../store/files";
import type { FoundFile } from "../found-files";
import type { Case } from "../suite";
import { collationsIn, isDefinition } from "./collate";
import { invocationOf, type Invocation } from "./invocation";
import { resultMaster } from "./layout";
import type { TextTest } from "./list-tests";
import { matchesWildcard } from "./syntax/config";
import { OutputFilters } from "./syntax/filters";

/** A test as a case. Its one input is its id. */
export interface OpenTest extends TextTest, Case {
  readonly invocation: Invocation;
  /** Two runs of one test might compete for a file or a port, so they take turns. */
  readonly inTurn: pLimit.Limit;
  /** Expected files that its config cannot give. */
  readonly leftovers: readonly FoundFile[];
}

/** Reads all that a test depends on, so that a mistake in it shows before any test runs. */
export function openTest(test: TextTest, tree: Tree): OpenTest {
  const { folder, app, id, base } = test;
  const paths = { sandbox: "$TEXTTEST_SANDBOX", testPath: "" };
  const invocation = invocationOf(test, tree, paths.sandbox);
  const filters = new OutputFilters(invocation.config, paths);
  const possible = [
    ...Object.values(invocation.streams),
    "exitcode",
    ...collationsIn(invocation.config).map(({ key }) => key),
  ];
  const isPossible = (stem: string): boolean => possible.some((pattern) => matchesWildcard(stem, pattern));
  const isResult = (file: string): boolean =>
    isFile(file) &&
    !invocation.command.includes(file) &&
    invocation.data.every(({ source }) => source !== file);
  const names = fs.readdirSync(folder);
  const stems = names
    .filter((name) => name.slice(name.indexOf(".")) === `.${app}` && isResult(path.join(folder, name)))
    .map((name) => path.parse(name).name)
    .filter((stem) => !isDefinition(stem) && !filters.lists("discard_file", stem));
  const masterOf = (stem: string): Master => resultMaster(folder, stem, app);
  return {
    ...test,
    name: id,
    labelled: false,
    inputs: [JSON.stringify(id)],
    invocation,
    inTurn: pLimit(1),
    masterOf,
    masters: stems.filter(isPossible).map(masterOf),
    received: names
      .filter((name) => name.endsWith(`.received.${app}`))
      .map((name) => path.join(folder, name)),
    leftovers: stems
      .filter((stem) => !isPossible(stem))
      .map((stem) => ({ role: "approved", id, base, ...masterOf(stem) })),
  };
}
