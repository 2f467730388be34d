import type { Finding, MendedSuite } from "../workflows/mend";
import { harmless } from "./harmless";
import { stepLines } from "./next-steps";
import type { Style } from "./style";
import { counted, indented, paragraphs } from "./wording";

const SENTENCES: Record<Finding["fate"], (finding: Finding) => string> = {
  followed: ({ what, now }) => `${what} is now ${now}.`,
  changed: ({ what, now }) =>
    `${what} seems to be ${now} now, but that gives other answers, so it was not followed. If it is, name it in the suite yourself, and check shows what has changed.`,
  gone: ({ what }) => `${what} is gone, and nothing gives its answers.`,
  pruned: ({ what }) => `${what} is gone, so its scripts and their masters were deleted.`,
};

export function mendReport(suites: readonly MendedSuite[], filters: readonly string[], style: Style): string {
  if (suites.length === 0) return "No pinned suite has lost a module or an export.\n";
  const failing = suites.filter(({ isGreen }) => !isGreen).length;
  const isGone = suites.some(({ findings }) => findings.some(({ fate }) => fate === "gone"));
  const steps = [
    ...(isGone
      ? [
          {
            advice: "To delete the scripts of what is gone for good",
            words: ["pin", "--mend", "--prune", ...filters],
          },
        ]
      : []),
    ...(failing > 0 ? [{ advice: "To see what still fails", words: ["check", ...filters] }] : []),
  ];
  const tally = `${counted(suites.length - failing, "suite")} mended${failing > 0 ? `, ${counted(failing, "still fails", "still fail")}` : ""}`;
  return paragraphs(
    ...suites.map(({ file, findings }) => [
      harmless(file),
      ...indented(
        findings.length > 0
          ? findings.map((each) => harmless(SENTENCES[each.fate](each)))
          : ["It has crashed for another reason."],
      ),
    ]),
    [style.colors[failing > 0 ? "red" : "green"](tally), ...stepLines(steps, style)],
  );
}
