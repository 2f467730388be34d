// The step that comes first when an exercise starts with no golden masters.
import type { Exercise, Step } from "./exercise";

export function withPinning(exercise: Exercise): Exercise {
  const { casesFile, steps } = exercise;
  const pinning: Step = {
    name: "pin",
    title: "Pin it",
    kind: "pinning",
    brief: `
This code has no tests, so nothing would tell you if a refactoring broke it. Pin what it does today, bugs and all.
${casesFile ? `Work in \`${casesFile}\`, and leave \`src/\` as it is.` : "Leave the code as it is."}

1. **Examples.** ${casesFile ? "There is one to start from." : "`assay init FILE` writes a cases file to start from."} Run \`assay check\`, read what the code gave, and keep it with
   \`assay approve --all\`. Add an example for each rule that the README states.
2. **Combinations.** Beside \`examples\`, write \`combinations: { name: { field: [values], … } }\`, with a list for each
   field of the input. Every mix of the values is run, into one file.
3. **Coverage.** Run \`assay strength --runs 0\`, and read only "Code that no case reaches". Add cases until that
   heading is gone. This run does not look for holes.
4. **Strength.** A line can run and still not be pinned. \`assay strength\` makes small changes to the code, and lists
   those that your cases miss as holes, each with an input that shows it. Work out why you missed it, and add a case.

You are done when \`assay check\` is green and no hole is left. A survivor for which no input is found is no hole.
`,
    reference: steps[0].reference,
    hints: [
      "Read the conditions in src/, and not the comments. Each one splits the inputs in two, and you need both halves.",
      "For every number that the code compares with, try one input on it, one just below and one just above.",
      "Run `assay strength`, copy the input of its first hole into `examples`, then check and approve. Repeat.",
      "If time is short, `assay strength --keep` stores the inputs of all the holes for you to approve.",
    ],
    questions: {
      Modelling: "Which rules did you learn from the outputs that the README does not state?",
      Testing:
        "Run `assay pin` on a file in src/, compare its scripts with your cases, then drop them with `assay practice back`. Which would you rather review?",
      Implementing: "Did you pin anything that looks like a bug? Who should hear of it?",
      Refactoring:
        "Every line ran before the last hole closed. What would coverage alone have let you break?",
    },
  };
  return { ...exercise, steps: [pinning, ...steps] };
}
