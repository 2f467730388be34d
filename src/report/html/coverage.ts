// What `pin` has reached of a file, and the transcripts that it wrote.
import fs from "node:fs";
import type { Coverage } from "../../core/code/coverage";
import { contains } from "../../core/code/mutants";
import type { PinnedModule } from "../../workflows/pin";
import { markup, type Content } from "./markup";
import type { Entry } from "./page";
import { preformatted } from "./parts";
import { annotatedSource, type Mark } from "./source";

export const SHADING = markup`<p>In the code, no script runs <mark class="unreached">what is shaded</mark>.</p>`;

export function hasGaps({ unreached, branches }: Coverage): boolean {
  return unreached.length > 0 || branches.some(({ isTaken }) => !isTaken);
}

export function coveredSource({ source, unreached, branches }: Coverage): Content {
  const untaken = branches.filter(
    (branch) => !branch.isTaken && !unreached.some((range) => contains(range, branch)),
  );
  const marks = [...unreached, ...untaken.filter(({ isSkip }) => !isSkip)].map(({ start, end }): Mark => ({
    start,
    end,
    look: "unreached",
  }));
  const notes = untaken
    .filter(({ isSkip }) => isSkip)
    .map(({ start, end }) => ({
      offset: end,
      row: markup`<tr class="doubt"><td></td><td><b>Never false:</b> <mark class="unreached">${source.slice(start, end).replace(/\s+/g, " ")}</mark></td></tr>\n`,
    }));
  return annotatedSource(source, marks, notes);
}

/** They are what the page's command would approve. */
export function transcriptsIn(results: readonly PinnedModule[]): Entry[] {
  return [...new Set(results.flatMap(({ received }) => received))]
    .filter((file) => fs.existsSync(file))
    .map((file) => ({
      kind: "to approve",
      tone: "open",
      name: file,
      body: () => preformatted(fs.readFileSync(file, "utf8").trimEnd().split("\n")),
    }));
}
