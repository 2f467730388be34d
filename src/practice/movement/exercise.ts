import type { Exercise } from "../exercise";
import * as coaching from "./coaching";

export const exercise: Exercise = {
  title: "Skirmish movement",
  summary: "Duplicated formulas, and a manager that reaches into its models",
  introduction: `
Models move about a tabletop. Each has a position (X grows east, Y south and Z up) and an allowance for the turn.
A move is refused, and changes nothing, if its distance plus the distance already moved exceeds the allowance.
Exactly the allowance is legal, rounding included.

The phases are Movement, Shooting, Close Combat and Recovery. Then the next player's turn begins, and every model has
its whole allowance again. Any model may move in any phase.

The rules come from a blog series that test-drives a tabletop skirmish game. The code is our own, and is tangled on
purpose.
`,
  template: "movement/start",
  casesFile: "approvals/movement.cases.ts",
  firstExample: `"one-move": game(move("Scout", [0, 0, 1]))`,
  steps: [
    {
      ...coaching.refactor,
      name: "refactor",
      title: "Untangle the manager",
      kind: "refactoring",
      brief: `
\`GameManager\` does its models' work for them, and says most things more than once. Refactor until:

- a distance is worked out in one place;
- a new turn begins in one place;
- only a model changes its own position and what it has moved.

Keep every output as it is, even one that looks odd. The cases call \`play(script)\` in src/play.ts, with the types in
src/script.ts. All else is yours to rename, move or delete.

Take small steps: run \`assay check\` after each, and \`assay diff\` before you commit.
`,
      reference: require.resolve("./references/published"),
    },
    {
      ...coaching.fixDistance,
      name: "fix-distance",
      title: "Fix the distances",
      kind: "feature",
      brief: `
A player complains: "My Scout has an allowance of 4, and it has just crossed 16 squares of level ground." The golden
masters agree with the code, because they pin what it does and not what it should do.

The rule: every distance, whether moved, refused or measured, is the length of the straight line between the two
points, in three dimensions. From (0, 0, 0) to (2, 3, 6) is 7. Exactly the allowance is still legal: forgive a
rounding error of 1e-9.

1. Find the complaint in the golden masters, or add it, and guess which of them a fix will change.
2. Find the fault and fix it.
3. Run \`assay check\`, then \`assay review\`. Approve a change only when you can explain it. Which moves are now
   refused? Why did some masters not change at all?
`,
      reference: require.resolve("./references/euclidean"),
    },
  ],
};
