import path from "node:path";
import { countOfBranches, united, type Coverage } from "../core/code/coverage";
import { lineAt } from "../core/code/lines";
import { groupBy } from "../core/group-by";
import type { PinnedModule } from "../workflows/pin";
import type { Remedy } from "../workflows/pin/exports";
import { describeChange } from "./init";
import { describeNote, leftOutAt } from "./notes";
import { describeHidden, overlookedJson } from "./overlooked";
import { stepLines, type NextStep } from "./next-steps";
import type { Style } from "./style";
import { abridged, bounded, counted, grouped, indented, paragraphs, rangesOf } from "./wording";
import { harmless } from "./harmless";

const REMEDIES: Record<Remedy, string> = {
  example: "Show it a call that works, in a test or with assay record, and pin again.",
  mock: "Answer in its place with --mock, or use assay record.",
  scrub: "Give the cases file a scrub for what varies, and pin again.",
};
const EXAMPLE_AT_AN_EDGE = "Add a script that works to the inputs file, and pin again.";
const MAX_LISTED = 40;

export function pinReport(results: readonly PinnedModule[], style: Style): string {
  const coverage = coverageIn(results);
  return paragraphs(
    ...results.flatMap((result) => describeModule(result, coverage)),
    ...stepLines(stepsAfter(results), style).map((line) => [line]),
  );
}

export function stepsAfter(results: readonly PinnedModule[]): NextStep[] {
  const pending = results.filter(({ received }) => received.length > 0).map(({ id }) => id);
  const approving = {
    advice: "Read the received files, which show what the code does today. Then",
    words: ["approve", ...pending],
  };
  const mocking = results.flatMap(({ module, toMock }) =>
    toMock
      ? {
          advice: harmless(
            `Contained effects stopped most calls of ${module}. To answer in place of ${toMock}, delete what was written, then`,
          ),
          words: ["pin", module, "--mock", toMock],
        }
      : [],
  );
  return pending.length === 0 ? mocking : [...mocking, approving];
}

export function figuresOf({
  module,
  scripts,
  added,
  coverage,
  settings,
  mutants,
  killed,
  untried,
}: PinnedModule): string {
  if (scripts.length === 0) return `Nothing in ${harmless(module)} could be pinned.`;
  const isOwn = ({ file }: Coverage): boolean => file === module;
  const [own, all] = [countOfBranches(coverage.filter(isOwn)), countOfBranches(coverage)];
  const figures = [
    counted(scripts.length, "script") + (added < scripts.length ? ` (${added} new)` : ""),
    // An application answers for all that it loads.
    settings?.edge || own.total === all.total
      ? branchesIn(coverage)
      : `${branchesIn(coverage.filter(isOwn))} (${grouped(all.reached)} of ${grouped(all.total)} with its imports)`,
    `${grouped(killed)} of ${counted(mutants, "mutant")} killed${untried > 0 ? ` (no time for ${grouped(untried)})` : ""}`,
  ];
  return `${harmless(module)}: ${figures.join(", ")}`;
}

export function branchesIn(files: readonly Coverage[]): string {
  const { reached, total } = countOfBranches(files);
  return `${grouped(reached)} of ${counted(total, "branch", "branches")} reached`;
}

/** Each file once, however many of the modules load it. */
export function coverageIn(results: readonly PinnedModule[]): Coverage[] {
  return united(results.flatMap(({ coverage }) => coverage));
}

export function missedIn(files: readonly Coverage[]): { file: string; line: number }[] {
  return files.flatMap(({ file, source, unreached }) =>
    [...new Set(unreached.map(({ start }) => lineAt(source, start)))]
      .sort((a, b) => a - b)
      .map((line) => ({ file, line })),
  );
}

/** `all` is what the whole run has reached. */
function describeModule(result: PinnedModule, all: readonly Coverage[]): string[][] {
  const missed = missedIn(all.filter(({ file }) => result.coverage.some((own) => own.file === file)));
  const { scripts, changes, received, exports, notes, variables, standIns = [] } = result;
  const { edge, databases = [], files = {}, environment } = result.settings ?? {};
  const reasons = gapsIn(result);
  if (scripts.length === 0) return [[figuresOf(result), ...indented(reasons)]];
  const leftOut = leftOutAt({ edge, databases });
  const width = Math.max(0, ...exports.map(({ name }) => harmless(name).length));
  const pinned = exports.map(
    ({ name, scripts }) =>
      `${harmless(name).padEnd(width)}  ${counted(scripts, edge === "http" ? "request" : "script")}`,
  );
  const lines = Array.from(
    groupBy(missed, ({ file }) => file),
    ([file, own]) => `${harmless(file)}:${abridged(rangesOf(own.map(({ line }) => line))).join(", ")}`,
  );
  return [
    [
      figuresOf(result),
      ...(pinned.length > 0 ? ["Pinned:", ...indented(bounded(pinned, MAX_LISTED))] : []),
      ...(reasons.length > 0 ? ["Not pinned:", ...indented(reasons)] : []),
      ...(lines.length > 0 ? ["Never reached:", ...indented(abridged(lines))] : []),
      ...result.overlooked.map((each) => harmless(describeHidden({ ...each, id: "" }))),
      ...notes.map(describeNote),
      ...(leftOut ? [`Not pinned: ${leftOut}.`] : []),
      ...(variables.length > 0
        ? [
            harmless(
              `It ${edge === "http" ? "reads" : "does not load without"} ${abridged(variables).join(", ")}, so see the env field in ${result.id}.`,
            ),
          ]
        : []),
      ...databases.map((name) => `A stand-in answers for ${name}, with the replies in the scripts.`),
      ...Object.entries(files).map(([file, example]) =>
        harmless(`${path.basename(example)} stands in for ${path.basename(file)}, which git ignores.`),
      ),
      ...(environment && !edge ? ["It does not load without a DOM, so it runs in jsdom."] : []),
      ...standIns.map((file) => harmless(`${file} does nothing but throw, so a spy stands in for it.`)),
    ],
    [
      ...changes.filter(({ action }) => action !== "left").map(describeChange),
      ...abridged(received.map((file) => `Wrote ${harmless(file)}`)),
    ],
  ];
}

/** The gaps that one remedy would close stand together, above it. */
export function gapsIn(result: PinnedModule): string[] {
  const { skipped } = result;
  return [...groupBy(skipped, ({ remedy }) => remedy)].flatMap(([remedy, own]) => [
    ...abridged(
      own.map(({ name, reason }) => harmless(reason.startsWith(`${name}: `) ? reason : `${name}: ${reason}`)),
    ),
    ...(remedy ? [`  ${remedyFor(result, remedy)}`] : []),
  ]);
}

/** By default, that for its first gap. */
export function remedyFor(
  { skipped, settings }: PinnedModule,
  remedy = skipped[0]?.remedy,
): string | undefined {
  return remedy === "example" && settings?.edge ? EXAMPLE_AT_AN_EDGE : remedy && REMEDIES[remedy];
}

export function pinJson(results: readonly PinnedModule[]): object {
  const coverage = coverageIn(results);
  const sum = (count: (result: PinnedModule) => number): number =>
    results.reduce((total, each) => total + count(each), 0);
  return {
    files: results.flatMap(({ changes, received }) => [
      ...changes.flatMap(({ file, action }) => (action === "left" ? [] : file)),
      ...received,
    ]),
    branches: countOfBranches(coverage),
    mutants: sum(({ mutants }) => mutants),
    killed: sum(({ killed }) => killed),
    exports: results.flatMap(({ module, exports }) => exports.map((each) => ({ module, ...each }))),
    missed: missedIn(coverage),
    skipped: results.flatMap(({ skipped }) => skipped),
    overlooked: overlookedJson(results.flatMap(({ overlooked }) => overlooked)),
  };
}
