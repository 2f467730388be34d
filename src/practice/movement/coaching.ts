import type { Coaching } from "../exercise";

export const refactor: Coaching = {
  hints: [
    "Count the square roots. Are the five formulas really the same? Let the golden masters tell you.",
    "Extract one `distance(from, to)` from any of them, and replace the others one at a time.",
    "`rem` can be worked out from `m` and `moved`: make it a getter. Then move the body of `doMove` into the model.",
  ],
  questions: {
    Modelling: "Who should know how far a model has moved: the model, or the turn?",
    Testing: "Did an output look wrong to you? Why keep it?",
    Implementing: "What is left for the manager to do, and is that its right name?",
    Refactoring: "How did you convince yourselves that two formulas were the same?",
  },
};

export const fixDistance: Coaching = {
  hints: [
    "Work out the distance from (0, 0, 0) to (16, 0, 0) by your formula, on paper.",
    "Moves straight up are right. What happens to the level part before it is added?",
    "It is rooted twice. `Math.hypot(dx, dy, dz)` is the straight line.",
  ],
  questions: {
    Modelling: "Would a type for points or distances have prevented this?",
    Testing: "The masters were green on a bug. What kind of test would have been red?",
    Implementing: "Why forgive a rounding error, and why that much?",
    Refactoring: "How many places would you have had to fix before the first step?",
  },
};
