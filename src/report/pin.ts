import { groupBy } from "../core/group-by";
import type { PinnedModule } from "../workflows/pin";
import { describeChange } from "./init";
import { describeNote } from "./notes";
import { describeHidden, overlookedJson } from "./overlooked";
import { stepLines, type NextStep, type Style } from "./style";
import { abridged, counted, grouped, indented, paragraphs, rangesOf } from "./wording";
import { harmless } from "./harmless";

export function pinReport(results: readonly PinnedModule[], style: Style): string {
  return paragraphs(
    ...results.flatMap(describeModule),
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
  branches,
  mutants,
  killed,
  untried,
}: PinnedModule): string {
  if (scripts.length === 0) return `Nothing in ${harmless(module)} could be pinned.`;
  const figures = [
    counted(scripts.length, "script") + (added < scripts.length ? ` (${added} new)` : ""),
    `${grouped(branches.reached)} of ${counted(branches.total, "branch", "branches")} reached`,
    `${grouped(killed)} of ${counted(mutants, "mutant")} killed${untried > 0 ? ` (no time for ${grouped(untried)})` : ""}`,
  ];
  return `${harmless(module)}: ${figures.join(", ")}`;
}

function describeModule(result: PinnedModule): string[][] {
  const { scripts, changes, received, missed, skipped, notes, variables } = result;
  const reasons = skipped.map(({ name, reason }) => harmless(`${name}: ${reason}`));
  if (scripts.length === 0) return [[figuresOf(result), ...indented(abridged(reasons))]];
  const lines = Array.from(
    groupBy(missed, ({ file }) => file),
    ([file, own]) => `${harmless(file)}:${abridged(rangesOf(own.map(({ line }) => line))).join(", ")}`,
  );
  return [
    [
      ...changes.filter(({ action }) => action !== "left").map(describeChange),
      ...abridged(received.map((file) => `Wrote ${harmless(file)}`)),
    ],
    [
      figuresOf(result),
      ...(lines.length > 0 ? ["Never reached:", ...indented(abridged(lines))] : []),
      ...(reasons.length > 0 ? ["Not pinned:", ...indented(abridged(reasons))] : []),
      ...result.overlooked.map((each) => harmless(describeHidden({ ...each, id: "" }))),
      ...notes.map(describeNote),
      ...(variables.length > 0
        ? [
            harmless(
              `It does not load without ${variables.join(", ")}, so see the env field in ${result.id}.`,
            ),
          ]
        : []),
    ],
  ];
}

export function pinJson(results: readonly PinnedModule[]): object {
  const sum = (count: (result: PinnedModule) => number): number =>
    results.reduce((total, each) => total + count(each), 0);
  return {
    files: results.flatMap(({ changes, received }) => [
      ...changes.flatMap(({ file, action }) => (action === "left" ? [] : file)),
      ...received,
    ]),
    branches: {
      reached: sum(({ branches }) => branches.reached),
      total: sum(({ branches }) => branches.total),
    },
    mutants: sum(({ mutants }) => mutants),
    killed: sum(({ killed }) => killed),
    missed: results.flatMap(({ missed }) => missed),
    skipped: results.flatMap(({ skipped }) => skipped),
    overlooked: overlookedJson(results.flatMap(({ overlooked }) => overlooked)),
  };
}
