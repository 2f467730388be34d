import type { PinnedModule } from "../../workflows/pin";
import { branchesIn, coverageIn, figuresOf, gapsIn, stepsAfter } from "../pin";
import { coveredSource, hasGaps, SHADING, transcriptsIn } from "./coverage";
import { pageOf, type Entry, type Origin } from "./page";
import { commands, preformatted, sentences } from "./parts";

export function pinPage(results: readonly PinnedModule[], origin: Origin): string {
  const pinned = results.filter(({ scripts }) => scripts.length > 0);
  const files = coverageIn(pinned);
  const gaps = results
    .filter(({ skipped }) => skipped.length > 0)
    .map((result): Entry => ({
      kind: result.scripts.length > 0 ? "partly pinned" : "not pinned",
      tone: "bad",
      name: result.module,
      body: () => preformatted(gapsIn(result)),
    }));
  const sources = files
    .toSorted((a, b) => Number(hasGaps(b)) - Number(hasGaps(a)))
    .map((file): Entry => ({
      ...(hasGaps(file) ? { kind: "partly reached", tone: "open" } : { kind: "all reached", tone: "good" }),
      name: file.file,
      body: () => coveredSource(file),
    }));
  const page = {
    command: "assay pin",
    headline: pinned.length > 0 ? branchesIn(files) : "Nothing could be pinned",
    notes: [
      sentences(pinned.map(figuresOf)),
      commands(stepsAfter(results), origin.style),
      files.some(hasGaps) ? SHADING : "",
    ],
    entries: [...gaps, ...transcriptsIn(results), ...sources],
  };
  return pageOf(page, origin);
}
