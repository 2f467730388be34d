import { groupBy } from "../core/group-by";
import type { PinnedModule } from "../workflows/pin";
import { describeChange } from "./init";
import {
  abridged,
  commandLine,
  counted,
  grouped,
  harmless,
  indented,
  paragraphs,
  rangesOf,
  type Style,
} from "./style";

export function pinReport(results: readonly PinnedModule[], style: Style): string {
  const pending = results.filter(({ received }) => received.length > 0).map(({ id }) => id);
  return paragraphs(
    ...results.flatMap(describeModule),
    results.flatMap(({ module, toMock }) =>
      toMock
        ? `Contained effects stopped most calls of ${harmless(module)}. To answer in place of ${harmless(toMock)}, delete what was written, then: ${commandLine(style, "pin", module, "--mock", toMock)}`
        : [],
    ),
    pending.length === 0
      ? []
      : [
          `Read the received files, which show what the code does today. Then: ${commandLine(style, "approve", ...pending)}`,
        ],
  );
}

function describeModule({
  module,
  scripts,
  added,
  changes,
  received,
  branches,
  mutants,
  killed,
  untried,
  missed,
  skipped,
}: PinnedModule): string[][] {
  const reasons = skipped.map(({ name, reason }) => harmless(`${name}: ${reason}`));
  if (scripts.length === 0)
    return [[`Nothing in ${harmless(module)} could be pinned.`, ...indented(abridged(reasons))]];
  const lines = Array.from(
    groupBy(missed, ({ file }) => file),
    ([file, own]) => `${harmless(file)}:${abridged(rangesOf(own.map(({ line }) => line))).join(", ")}`,
  );
  const figures = [
    counted(scripts.length, "script") + (added < scripts.length ? ` (${added} new)` : ""),
    `${grouped(branches.reached)} of ${counted(branches.total, "branch", "branches")} reached`,
    `${grouped(killed)} of ${counted(mutants, "mutant")} killed${untried > 0 ? ` (no time for ${grouped(untried)})` : ""}`,
  ];
  return [
    [
      ...changes.filter(({ action }) => action !== "left").map(describeChange),
      ...abridged(received.map((file) => `Wrote ${harmless(file)}`)),
    ],
    [
      `${harmless(module)}: ${figures.join(", ")}`,
      ...(lines.length > 0 ? ["Never reached:", ...indented(abridged(lines))] : []),
      ...(reasons.length > 0 ? ["Not pinned:", ...indented(abridged(reasons))] : []),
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
  };
}
