import type { PinnedModule } from "../../workflows/pin";
import { figuresOf, stepsAfter } from "../pin";
import { counted, grouped } from "../wording";
import { markup } from "./markup";
import { pageOf, type Entry, type Origin } from "./page";
import { commands, folded, preformatted, sentences } from "./parts";
import { annotatedSource, type Mark } from "./source";

export function pinPage(results: readonly PinnedModule[], origin: Origin): string {
  const entries = results
    .flatMap(({ sources }) => sources)
    .toSorted((a, b) => Math.sign(b.unreached.length) - Math.sign(a.unreached.length))
    .map(({ file, source, unreached }): Entry => ({
      ...(unreached.length > 0
        ? { kind: "partly reached", tone: "open" }
        : { kind: "all reached", tone: "good" }),
      name: file,
      body: () =>
        annotatedSource(
          source,
          unreached.map(({ start, end }): Mark => ({ start, end, look: "unreached" })),
        ),
    }));
  const notes = [
    results.map((result) => [
      sentences([figuresOf(result)]),
      result.skipped.length === 0
        ? undefined
        : folded(
            `Not pinned: ${counted(result.skipped.length, "export")}`,
            preformatted(result.skipped.map(({ name, reason }) => `${name}: ${reason}`)),
          ),
    ]),
    commands(stepsAfter(results), origin.style),
    markup`<p>In the code, no script runs <mark class="unreached">what is shaded</mark>.</p>`,
  ];
  const sum = (count: "reached" | "total"): number =>
    results.reduce((total, { branches }) => total + branches[count], 0);
  const headline = `${grouped(sum("reached"))} of ${counted(sum("total"), "branch", "branches")} reached`;
  return pageOf({ command: "assay pin", headline, notes, entries }, origin);
}
