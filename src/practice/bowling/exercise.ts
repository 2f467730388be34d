import type { Exercise } from "../exercise";
import * as coaching from "./coaching";

export const exercise: Exercise = {
  title: "The Bowling Game",
  summary: "Break up one long method, or test-drive a scorer with --tdd",
  introduction: `
A bowling alley's score sheets all come from one method, in \`src/scorer.ts\`. It takes the pins that each ball
knocked down, refuses an impossible roll, and scores the game so far.

A game has ten frames of two balls. An open frame scores its pins. A spare (all ten pins in two balls) scores 10 plus
the next roll, and a strike (all ten with the first ball, which ends the frame) 10 plus the next two. In the tenth
frame a strike or a spare resets the pins and earns a third ball. A frame that awaits a ball or its bonus has no
total yet, which the golden masters show as \`?\`.

The kata is by Robert C. Martin, as taught in David Andrews's Ruby Hack Night workshop. This version's code was
written for golden-assay.
`,
  template: "bowling/start",
  casesFile: "approvals/scorer.cases.ts",
  firstExample: `"open-frame": { from: 1, rolls: [4, 5] }`,
  steps: [
    {
      ...coaching.refactor,
      name: "refactor",
      title: "Break up the score method",
      kind: "refactoring",
      brief: `
\`score\` in \`src/scorer.ts\` does three jobs at once: it checks rolls, groups them into frames, and adds them up.
Pull them apart, until no flag or index arithmetic is left to decode. Keep all of its behaviour, down to the words
of its errors.

1. Read the golden masters in \`approvals/\` to see what the code does. Don't trust its comments.
2. Leave \`assay check --watch\` running, and take small steps: rename a variable once you know what it holds,
   make the three checks of a roll look alike and then merge them, replace a flag with a question.
3. Run \`assay diff\` before each commit. It tries inputs that the golden masters lack.

If a golden master goes red, undo the edit. There is nothing to approve in this step.
`,
      reference: require.resolve("./references/standard"),
    },
    {
      ...coaching.workshopTenth,
      name: "workshop-tenth",
      title: "Give everyone three balls in the tenth frame",
      kind: "feature",
      brief: `
The alley is adopting the workshop's house rule, in place of the standard one.

- The tenth frame always has three balls. Until the third, it has no total and the game is not complete.
- After an open pair the pins are not reset, so the third ball is at those left standing. It is checked like any
  other: 3, 4, 4 is refused with \`frame 10, roll 3: 4 is more than the 3 standing\`.
- The third ball adds its pins to the tenth frame, and earns nothing more even if it clears them: 3, 4, 3 scores 10.
- A fourth is refused with \`frame 10, roll 4: the game is already over\`.
- All else is as before. A strike or a spare in the tenth resets the pins, and a strike in the ninth counts only the
  next two balls.

Add those games to \`approvals/scorer.cases.ts\`, and change the code. Then run \`assay review\`, and
approve a change only if you can explain it: each should be a game with an open pair in the tenth.
`,
      reference: require.resolve("./references/workshop"),
    },
  ],
};
