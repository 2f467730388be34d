import fs from "node:fs";
import { messageOf } from "../core/errors";
import { annotationsOf } from "../report/ci/annotations";
import type { JobSummary } from "../report/ci/job-summary";
import { markdownOf } from "../report/ci/markdown";
import { harmless } from "../report/harmless";
import type { Style } from "../report/style";
import { reportSaver } from "./save-report";
import { isUnderActions, plainStyle } from "./terminal";

type Summarise = (style: Style) => JobSummary;

/** Returns the way to write a run's summary to `--markdown`, and to give it to GitHub Actions. */
export function summarySaver(markdown: string | undefined): (summarise: Summarise) => void {
  const save = reportSaver("markdown", markdown);
  return (summarise) => {
    save(({ style }) => markdownOf(summarise(style)));
    tellActions(summarise);
  };
}

/** The annotations go to stderr, which the runner reads too, so that stdout is the same as anywhere else. */
export function tellActions(summarise: Summarise): void {
  if (!isUnderActions()) return;
  const { GITHUB_WORKSPACE = process.cwd(), GITHUB_STEP_SUMMARY } = process.env;
  const summary = summarise(plainStyle());
  process.stderr.write(annotationsOf(summary, GITHUB_WORKSPACE));
  try {
    if (GITHUB_STEP_SUMMARY) fs.appendFileSync(GITHUB_STEP_SUMMARY, `\n${markdownOf(summary)}`);
  } catch (error) {
    // In a container that file may be out of reach, which is no reason to change the verdict.
    process.stderr.write(`The job's summary could not be written: ${harmless(messageOf(error))}\n`);
  }
}
