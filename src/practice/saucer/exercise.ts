import type { Exercise } from "../exercise";
import { turningGame } from "./catch-up";
import * as coaching from "./coaching";
import { sideBySide } from "./side-by-side";

const published = require.resolve("./references/published");

export const exercise: Exercise = {
  title: "The flying saucer",
  summary: "Globals and duplicated timers, removed in small steps",
  introduction: `
A saucer visits an Asteroids screen, which is 1024 units square and wraps. X grows rightward and Y downward.

The game runs in steps. When strictly more than 7 s have passed since the saucer last came or went, it appears or
leaves, and the count starts again from 0. It appears at x = 0 and a random y, and flies at 150 units a second:
rightward on its first visit, then leftward, and so on. \`assay\` seeds \`Math.random\`, so every run is the same.

The saucer comes from Ron Jeffries's Asteroids articles. The code is our own, and is tangled on purpose.
`,
  template: "saucer/start",
  casesFile: "approvals/saucer.cases.ts",
  firstExample: `"first-arrival": { seed: 1, step: 1, seconds: 9 }`,
  steps: [
    {
      ...coaching.removeGlobals,
      name: "remove-globals",
      title: "Remove the globals",
      kind: "refactoring",
      brief: `
Everything lives in \`G\`, in src/globals.ts. Move its fields out one at a time: to a constant, to a parameter, or to
state that belongs to one game. Run \`assay check\` after each, and commit when it is green. Leave the logic as it is
for now, however much it repeats itself.

The cases call \`newGame(report)\` in src/game.ts, with the types in src/types.ts. All else is yours to change.

You are done when two games could run side by side without disturbing each other, and one behaves exactly as before.
`,
      reference: published,
      experiment: sideBySide,
    },
    {
      ...coaching.oneTimer,
      name: "one-timer",
      title: "Remove the duplication",
      kind: "refactoring",
      brief: `
The code says everything twice, once for each direction, and has three timers in four places. Make the copies look alike
first, then merge them, one small change at a time, until:

- there is one timer, with a name and a home of its own, and one comparison with 7 s;
- the saucer appears in one place, leaves in one, and moves and wraps by one formula;
- no number stands for a mode, and no flag tells one function what another has just done.

Timers are easy to get almost right. Run \`assay diff\` before each commit: it shows the smallest session on which
behaviour has changed. Approving a changed output does not pass this step.
`,
      reference: published,
    },
    {
      ...coaching.turning,
      name: "turning",
      title: "Add turning",
      kind: "feature",
      brief: `
Make the saucer zigzag.

- It has a turn timer, which is 0 when it appears.
- In a step, the saucer first moves on its old course. Both x and y wrap, to at least 0 and under 1024. If it appears
  or leaves in this step, nothing more happens. Otherwise the step is added to the turn timer.
- When that timer is 1.1 s or more, it returns to 0, losing the remainder, and the saucer picks a course with one call
  of \`Math.random()\`: under 0.5 is level, under 0.75 is 45° up (dy is negative), and the rest is 45° down.
- A course is measured from level, not from the last course. The speed along it is still 150, and the saucer keeps
  going rightward or leftward as it was. Every visit begins level.
- Report "turn" with the saucer's place and new velocity, even if the course is the same as before.

The only other call of \`Math.random()\` is the one for y when it appears. Then run \`assay check\` and \`assay review\`,
and read the changes before you approve them.
`,
      reference: require.resolve("./references/turning"),
      catchUp: turningGame,
    },
    {
      ...coaching.firing,
      name: "firing",
      title: "Add firing",
      kind: "feature",
      brief: `
Give the saucer a gun and a target. A ship waits at (512, 512), and is there from the start. A step now runs in this
order, and reports events as they happen.

1. The ship. If it is destroyed, add the step to its timer. When that is strictly over 4 s, the ship is back: report
   "ship-back". It can be hit again in the same step.
2. Each missile, oldest first, whether or not the saucer is still there.
   - It moves and wraps. It flies for 3 s in all, so its last move may be shorter than the step.
   - If the ship is there and the missile is now 25 units or less from it, the ship is destroyed and its timer is 0:
     report "ship-hit". Only where the move ends counts, and the missile flies on.
   - Then, if it has flown its 3 s, it is gone: report "missile-gone" with its place and velocity.
3. The saucer, as before. Then, after any turn, and unless it is away or has just appeared, add the step to its fire
   timer, which is 0 when it appears. When that is 1 s or more it returns to 0, losing the remainder, and the saucer
   fires. If two missiles are in flight, the timer still returns to 0, but there is no shot and no random draw.

A shot always calls \`Math.random()\` twice, whether or not it needs both draws:

- If the first is under 0.25 and the ship is there, the shot is aimed straight at (512, 512), ignoring the wrap.
- Otherwise its angle is the second times 2π, with dx from the cosine and dy from the sine.

The missile starts at the saucer's place, at 500/3 units a second. It takes none of the saucer's velocity, and first
moves in the next step. Report "fire" with its place and velocity. The ship's events have x 512, y 512, dx 0 and dy 0.

Then run \`assay check\` and \`assay review\`. Would \`assay strength\` find holes in the masters now?
`,
      reference: require.resolve("./references/firing"),
    },
  ],
};
