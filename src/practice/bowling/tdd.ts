import * as catchUp from "../bowling-tdd/catch-up";
import * as coaching from "../bowling-tdd/coaching";
import { failingTest } from "../bowling-tdd/failing-test";
import type { Exercise } from "../exercise";

export const repeated = (times: number, ...rolls: number[]): number[] =>
  Array<number[]>(times).fill(rolls).flat();
export const NINE_EMPTY_FRAMES = repeated(9, 0, 0);
export const GAME_OVER = "threw Error: the game is over";

export const exercise: Exercise = {
  title: "The Bowling Game, test first",
  summary: "Grow a scorer from nothing, one failing test at a time",
  introduction: `
Grow a ten-pin bowling scorer from the empty function in \`src/score.ts\`. Each step gives you one requirement, and
a test of it that fails. Go round this cycle:

1. **Test.** Add an example of your own to the step's cases file, and write its score, with a final newline, in
   \`approvals/<file>.<example>.approved.txt\`. Every step needs one that fails on the code with which it began.
2. **Fail.** Run \`assay check\`, and see it fail for the reason that you expect.
3. **Simplest code.** Write no more than the test asks for.
4. **Pass.** Run \`assay check\` again.
5. **Commit.**
6. **Refactor.** Remove duplication, and improve names.
7. **Pass.**
8. **Commit.**

Here the approved files come before the code: they state what the rules require, so make the code match them, and
don't approve over them. If you do, \`assay practice restore\` brings the supplied ones back. \`assay practice next\` also
tries games that you have not seen. If it shows you one that fails, make it an example, and go round again.

The kata is by Robert C. Martin, as taught in David Andrews's Ruby Hack Night workshop.
`,
  template: "bowling-tdd/start",
  casesFile: "approvals/new-game.cases.ts",
  steps: [
    {
      ...coaching.newGame,
      name: "new-game",
      title: "Score a new game",
      kind: "test-first",
      brief: `
A game with no rolls scores 0.

Run \`assay check\` to see \`approvals/new-game.cases.ts\` fail. Add a failing example of your own. Then write the
simplest \`score\` that passes, in \`src/score.ts\`.
`,
      reference: require.resolve("../bowling-tdd/references/new-game"),
      catchUp: catchUp.newGame,
      files: failingTest("new-game", { "no-rolls": { rolls: [], gives: 0 } }),
    },
    {
      ...coaching.openFrames,
      name: "open-frames",
      title: "Score open frames",
      kind: "test-first",
      brief: `
A game has ten frames, and a frame has two balls at ten pins. A frame that leaves a pin standing is open, and scores
the pins knocked down. A game can be scored at any point, even half-way through a frame.

\`score\` is only ever given rolls that the pins allow, so it need not check them.

Run \`assay check\` to see \`approvals/open-frames.cases.ts\` fail. Add a failing example of your own, and make them pass.
`,
      reference: require.resolve("../bowling-tdd/references/open-frames"),
      catchUp: catchUp.openFrames,
      files: failingTest("open-frames", {
        "one-ball": { rolls: [4], gives: 4 },
        "two-frames": { rolls: [4, 5, 3, 0], gives: 12 },
        "all-ones": { rolls: repeated(20, 1), gives: 20 },
      }),
    },
    {
      ...coaching.spares,
      name: "spares",
      title: "Score spares",
      kind: "test-first",
      brief: `
A frame whose second ball clears the pins is a spare, even if the first was a miss. It scores 10, plus the next roll
as a bonus. That roll counts in its own frame as well: 7, 3, 5 is 20 so far, and 23 after a 3.

A bonus that has not been rolled yet adds nothing. For now, spares come only in the first nine frames.

Run \`assay check\` to see \`approvals/spares.cases.ts\` fail. Add a failing example of your own, and make them pass.
`,
      reference: require.resolve("../bowling-tdd/references/spares"),
      catchUp: catchUp.spares,
      files: failingTest("spares", {
        "no-bonus-yet": { rolls: [7, 3], gives: 10 },
        "then-a-ball": { rolls: [7, 3, 5], gives: 20 },
        "then-a-frame": { rolls: [7, 3, 5, 3], gives: 23 },
      }),
    },
    {
      ...coaching.strikes,
      name: "strikes",
      title: "Score strikes",
      kind: "test-first",
      brief: `
A first ball that clears the pins is a strike, and ends its frame. It scores 10, plus the next two rolls as a bonus,
whichever frames they are in: 10, 6 is 22 so far, and 26 after a 2.

A bonus that has not been rolled yet adds nothing. For now, strikes come only in the first nine frames.

Run \`assay check\` to see \`approvals/strikes.cases.ts\` fail. Add a failing example of your own, and make them pass.
`,
      reference: require.resolve("../bowling-tdd/references/strikes"),
      catchUp: catchUp.strikes,
      files: failingTest("strikes", {
        "then-a-ball": { rolls: [10, 6], gives: 22 },
        "then-a-frame": { rolls: [10, 6, 2], gives: 26 },
        "two-in-a-row": { rolls: [10, 10, 4, 2], gives: 46 },
      }),
    },
    {
      ...coaching.tenthFrame,
      name: "tenth-frame",
      title: "Score the tenth frame",
      kind: "test-first",
      brief: `
The tenth frame ends the game.

- As in the workshop, every bowler rolls three balls in it. The pins are reset whenever they are cleared, so after an
  open pair the third ball is at those left standing.
- It scores the pins of its own balls, with no further bonus. Twelve strikes make 300.
- Given any roll after the end of the game, even a 0, \`score\` throws \`new Error("the game is over")\`.

Run \`assay check\` to see \`approvals/tenth-frame.cases.ts\` fail. Add a failing example of your own, and make them pass.
`,
      reference: require.resolve("../bowling-tdd/references/tenth-frame"),
      files: failingTest("tenth-frame", {
        spare: { rolls: [...NINE_EMPTY_FRAMES, 7, 3, 5], gives: 15 },
        strike: { rolls: [...NINE_EMPTY_FRAMES, 10, 4, 5], gives: 19 },
        perfect: { rolls: repeated(12, 10), gives: 300 },
        "third-ball-after-open": { rolls: [...NINE_EMPTY_FRAMES, 3, 4, 2], gives: 9 },
        "fourth-ball": { rolls: [...NINE_EMPTY_FRAMES, 3, 4, 2, 1], gives: GAME_OVER },
        "thirteen-strikes": { rolls: repeated(13, 10), gives: GAME_OVER },
      }),
    },
  ],
};
