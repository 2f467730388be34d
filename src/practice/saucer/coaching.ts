import type { Coaching } from "../exercise";

export const removeGlobals: Coaching = {
  hints: [
    "Sort the fields of G: which never change, which last for one step, and which last for a game?",
    "`W` is a constant and `dt` a parameter. `done` can be what `checkSaucer` returns.",
    "Make the rest an object that `newGame` creates, and pass it to both functions.",
  ],
  questions: {
    Modelling: "Which fields belong to the game, and which to one visit of the saucer?",
    Testing: "Why could the golden masters never see the globals?",
    Implementing: "`Math.random` is global too. Should it be passed in?",
    Refactoring: "Which field could you move without thinking, and which needed care?",
  },
};

export const oneTimer: Coaching = {
  hints: [
    "Are two of the timers ever running at once?",
    "Make the leftward and rightward copies differ in one number only, then pass that number in.",
    "Write a timer whose `tick(seconds)` says whether it is over, and starts again if so. Use it in one place at a time.",
  ],
  questions: {
    Modelling: "Is a saucer that is away a saucer in some mode, or no saucer?",
    Testing: "Which almost-right timer would `assay check` alone have passed?",
    Implementing: "Where does your code say that the remainder is lost?",
    Refactoring: "When did you first see that the copies were the same?",
  },
};

export const turning: Coaching = {
  hints: [
    "The saucer needs a dy, and y must move and wrap as x does. Do that first, while all is green.",
    "Could your timer serve here? This one ends at 1.1 s or more, and the other strictly after 7 s.",
    "At 45°, each of dx and dy is 150 / √2. Keep the sign of dx.",
  ],
  questions: {
    Modelling: "Is a course an angle or a velocity?",
    Testing: "Every master changed. How did you decide that the new ones were right?",
    Implementing: "Why does the brief count the calls of `Math.random`?",
    Refactoring: "Did your timer fit its second use?",
  },
};

export const firing: Coaching = {
  hints: [
    "Take it in three: missiles that fly and go, then aiming, then the ship. Review and commit after each.",
    "Missiles and the saucer move and wrap alike. Share that before you add to it.",
    "Draw both random numbers before you choose the aim, and none if two missiles are in flight.",
  ],
  questions: {
    Modelling: "Who decides that a missile has hit: the missile, the ship or the game?",
    Testing: "Does any of your masters show a hit? What does `assay strength` say?",
    Implementing: "Where is the order of a step written down in your code?",
    Refactoring: "There are four timers now. Are they one idea?",
  },
};
