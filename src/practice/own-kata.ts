// An exercise that a coach has described in Markdown. Coaches' files hold this format.
import { UserError } from "../core/errors";
import type { Exercise, Step } from "./exercise";

/** In the coach's folder, and in each learner's. */
export const KATA_FILE = "KATA.md";

const USUAL_STEP: Step = {
  name: "untangle",
  title: "Untangle it",
  kind: "refactoring",
  brief:
    "Make the code easy to read and to change, in small steps. What it does must stay the same, so keep `assay check` green.",
  hints: [
    "Start with a name: rename one thing to what it really is, and run `assay check`.",
    "Take the most deeply nested block, and give it a function of its own.",
    "Look for two stretches that are nearly alike. Make them the same, and then keep one.",
  ],
  questions: { Refactoring: "Which step was too large? How could you have split it?" },
};
const KIND = /\s*\((refactoring|feature)\)$/i;

export function ownExercise(name: string, markdown: string): Exercise {
  // Its words go to the learner's terminal, which control characters could drive.
  const text = markdown.normalize("NFC").replace(/[^\P{Cc}\t\r\n]/gu, "");
  const [opening = { title: "", body: "" }, ...sections] = sectionsOf(text, "##");
  const [before, titled] = sectionsOf(opening.body, "#");
  const steps = sections.map(stepOf);
  const twin = steps.find((step, at) => steps.findIndex((other) => other.name === step.name) < at);
  if (twin) throw new UserError(`${KATA_FILE}: two steps are called "${twin.title}". Rename one.`);
  return {
    title: titled?.title ?? name,
    summary: "",
    introduction: (titled ?? before)?.body ?? "",
    steps: [steps[0] ?? USUAL_STEP, ...steps.slice(1)],
  };
}

function stepOf({ title: heading, body }: Section): Step {
  const title = heading.replace(KIND, "");
  const [brief, ...parts] = sectionsOf(body, "###");
  const unknown = parts.find((part) => !/^(?:hints|questions):?$/i.test(part.title));
  if (unknown)
    throw new UserError(
      `${KATA_FILE}: under "${title}", "### ${unknown.title}" is neither Hints nor Questions.`,
    );
  const itemsUnder = (name: string): string[] =>
    parts
      .filter((part) => part.title.toLowerCase().startsWith(name))
      .flatMap((part) => part.body.split(/^ {0,3}(?:[-*+]|\d+[.)])[ \t]+/m))
      .flatMap((item) => item.replace(/\s+/g, " ").trim() || []);
  const [hints, questions] = [itemsUnder("hints"), itemsUnder("questions")];
  return {
    name: `step-${title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}`,
    title,
    kind: KIND.exec(heading)?.[1]?.toLowerCase() === "feature" ? "feature" : "refactoring",
    brief: brief?.body ?? "",
    hints,
    questions: Object.fromEntries(questions.map((question, at) => [`Question ${at + 1}`, question])),
  };
}

interface Section {
  readonly title: string;
  readonly body: string;
}

/** What comes before the first heading of a level is a section with no title. A heading in a code block is none. */
function sectionsOf(markdown: string, level: string): Section[] {
  const sections = [{ title: "", lines: [] as string[] }];
  const heading = new RegExp(`^ {0,3}${level}\\s+(.*?)[\\s#]*$`);
  let isCode = false;
  for (const line of markdown.split(/\r\n?|\n/)) {
    if (/^\s*(?:```|~~~)/.test(line)) isCode = !isCode;
    const title = isCode ? undefined : heading.exec(line)?.[1];
    if (title) sections.push({ title, lines: [] });
    else sections.at(-1)?.lines.push(line.trimEnd());
  }
  return sections.map(({ title, lines }) => ({ title, body: lines.join("\n").trim() }));
}
