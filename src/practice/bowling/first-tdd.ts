// The test-first exercise as release 0.1.0 began it. Its learners may hold tests of the standard tenth frame.
import { failingTest } from "../bowling-tdd/failing-test";
import type { Exercise, Step } from "../exercise";
import { exercise as today, GAME_OVER, NINE_EMPTY_FRAMES, repeated } from "./tdd";

const standardTenth = {
  brief: `
The tenth frame ends the game.

- If it is open, it has two balls. After a strike or a spare it has three, and the pins are reset whenever they
  are cleared.
- It scores the pins of its own balls, with no further bonus. Twelve strikes make 300.
- Given any roll after the end of the game, even a 0, \`score\` throws \`new Error("the game is over")\`.

Run \`assay check\` to see \`approvals/tenth-frame.cases.ts\` fail, and make it pass.
`,
  reference: require.resolve("../bowling-tdd/references/standard-tenth"),
  files: failingTest("tenth-frame", {
    spare: { rolls: [...NINE_EMPTY_FRAMES, 7, 3, 5], gives: 15 },
    strike: { rolls: [...NINE_EMPTY_FRAMES, 10, 4, 5], gives: 19 },
    perfect: { rolls: repeated(12, 10), gives: 300 },
    "third-ball-after-open": { rolls: [...NINE_EMPTY_FRAMES, 3, 4, 2], gives: GAME_OVER },
    "thirteen-strikes": { rolls: repeated(13, 10), gives: GAME_OVER },
  }),
};

const [first, ...rest] = today.steps;

export const exercise: Exercise = {
  ...today,
  steps: [
    first,
    ...rest.map((step): Step => (step.name === "tenth-frame" ? { ...step, ...standardTenth } : step)),
  ],
};
