import { hunksOf, type Detail } from "../core/diff/hunks";
import type { Block } from "../core/diff/line-diff";
import type { Revision } from "../core/diff/revision";
import { explainProposal, type Proposal } from "../store/proposal";
import type { Resolution } from "../workflows/review";
import { hunkLines } from "./difference";
import { commandLine, type Style } from "./style";
import { countsByKind, indented, paragraphs } from "./wording";
import { harmless } from "./harmless";
import { NO_LONGER_PRODUCED, summaryOf } from "./summary";

const FOR_REVIEW: Detail = { lines: 2000, context: 1, width: 1000 };
const RESOLUTIONS: readonly Resolution[] = [
  "approved",
  "partly approved",
  "rejected",
  "skipped",
  "superseded",
];

/** The summary comes last, beside the question, since a long diff scrolls its top away. */
export function proposalReport(
  id: string,
  proposal: Proposal,
  place: string,
  style: Style,
  withHunks: boolean,
): string {
  const { bold, yellow } = style.colors;
  const explanation = explainProposal(proposal, FOR_REVIEW);
  const isNew = proposal.approved === undefined;
  const hunks = explanation.kind === "text" && withHunks ? explanation.hunks : [];
  const isCut = withHunks && explanation.kind === "text" && !explanation.isComplete;
  return paragraphs(
    hunks.flatMap((hunk) => hunkLines(hunk, style).slice(isNew ? 1 : 0)),
    [
      bold(`${place} ${isNew ? "new" : "changed"} ${harmless(id)}`),
      ...indented([
        ...(proposal.isAbsent ? [NO_LONGER_PRODUCED] : summaryOf(explanation, isNew)),
        ...(proposal.revision?.hidesLineEnds ? ["Other lines differ only in CRLF and LF."] : []),
        ...(isCut ? [yellow("Only the start of the change is shown. For all of it, use --tool.")] : []),
      ]),
    ],
  );
}

export function hunkReport({ comparison }: Revision, block: Block, style: Style): string {
  const { hunks } = hunksOf({ ...comparison, blocks: [block] }, { ...FOR_REVIEW, lines: Infinity });
  return paragraphs(hunks.flatMap((hunk) => hunkLines(hunk, style)));
}

export function question(lead: string, choices: Readonly<Record<string, string>>, { colors }: Style): string {
  const offers = Object.entries(choices).map(
    ([key, meaning]) => `[${colors.bold(colors.cyan(key))}] ${meaning}`,
  );
  return `${lead}${offers.join("  ")} > `;
}

export function resolutionLine(resolution: Resolution, { colors }: Style): string {
  if (resolution === "superseded")
    return colors.yellow("done, but a newer received file has appeared, and is still pending");
  return resolution === "skipped"
    ? resolution
    : colors[resolution === "rejected" ? "red" : "green"](resolution);
}

export function reviewReport(resolutions: readonly Resolution[], style: Style): string {
  const isAllApproved = resolutions.every((resolution) => resolution === "approved");
  return paragraphs([
    countsByKind(resolutions, RESOLUTIONS),
    ...(isAllApproved ? [] : [`To see what still differs: ${commandLine(style, "check")}`]),
  ]);
}
