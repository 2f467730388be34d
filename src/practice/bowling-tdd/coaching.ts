import type { Coaching } from "../exercise";

export const newGame: Coaching = {
  hints: [
    "The simplest code that passes may feel like cheating. Write it anyway.",
    "Return a constant. For a test of your own, think of another game that must score the same.",
    'Add `"one-miss": [0]` to the examples, and write 0 in approvals/new-game.one-miss.approved.txt.',
  ],
  questions: {
    Modelling: "What do the function's name and argument already decide?",
    Testing: "Why watch a test fail before you make it pass?",
    Implementing: "What is a constant good for, when you know that it is wrong?",
    Refactoring: "Is there anything to tidy yet, in the code or in the tests?",
  },
};

export const openFrames: Coaching = {
  hints: [
    "Does any test here need to know where a frame ends?",
    "Write a test of your own first: any game that knocks a pin down fails on a constant.",
    "Add up the rolls.",
  ],
  questions: {
    Modelling: "The brief speaks of frames. Does your code need to?",
    Testing: "What is the fewest tests that would have forced this code?",
    Implementing: "Did you write anything that no test asked for?",
    Refactoring: "What would you name the sum, if it had to have a name?",
  },
};

export const spares: Coaching = {
  hints: [
    "Is 0, 5, 5, 1 a spare? Make that a test.",
    "A spare is about a frame, and your loop is about rolls. Change that first, while the old tests are green.",
    "Step through the rolls two at a time. If a pair makes 10, add the roll after it, or 0 if there is none yet.",
  ],
  questions: {
    Modelling: "Frames have appeared. Are they in your names, or only in your arithmetic?",
    Testing: "Which wrong solution passes all the supplied tests?",
    Implementing: "How does your code treat a ball that has not been rolled?",
    Refactoring: "Did you reshape the code while red or while green? Which felt safer?",
  },
};

export const strikes: Coaching = {
  hints: [
    "How many rolls does a frame take now?",
    "0, 10 is a spare and not a strike. Test it, and test three strikes in a row.",
    "If a frame's first ball is 10, add the next two rolls and move on by one roll.",
  ],
  questions: {
    Modelling: "A strike and a spare both count three rolls. Is that one idea, or a coincidence?",
    Testing: "Which of your tests would you keep if you could keep only one?",
    Implementing: "Does the order of your conditions matter? Would a reader see that?",
    Refactoring: "Could a bowler read your function aloud?",
  },
};

export const tenthFrame: Coaching = {
  hints: [
    "Your code must now know which frame it is in.",
    "Score nine frames as before. Whatever is left is the tenth.",
    "If more rolls are left than the tenth may have, throw. Otherwise add them up. Count them: a 0 is a roll too.",
  ],
  questions: {
    Modelling: "Is the tenth frame a frame with exceptions, or another thing?",
    Testing: "The perfect game is the famous test. What does it fail to catch?",
    Implementing: "Should scoring a game and refusing a roll be one function's work?",
    Refactoring: "If you began again, would you take the tests in this order?",
  },
};
