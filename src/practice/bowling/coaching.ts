import type { Coaching } from "../exercise";

export const refactor: Coaching = {
  hints: [
    "Start with names. What do `f`, `n`, `up`, `mark` and `hold` hold?",
    "A roll is checked in three places. Make them word for word alike, given the frame, the ball and the pins standing.",
    "Extract that check. Then split the loop in two: one groups the rolls into frames, and one adds the frames up.",
  ],
  questions: {
    Modelling: "Does a frame own its bonus balls, or only look at them?",
    Testing: "Which golden master went red most often, and why that one?",
    Implementing: "In how many places does your code know that the tenth frame is special?",
    Refactoring: "Which flag was hardest to remove? What question replaced it?",
  },
};

export const workshopTenth: Coaching = {
  hints: [
    "Where does your code decide that a frame is full?",
    "Two things are easy to confuse: how many balls the tenth has, and when its pins are reset.",
    "Make the tenth full at three balls, always, and reset the pins only when none is standing.",
  ],
  questions: {
    Modelling: "Could the alley offer both rules? What would be passed in?",
    Testing: "Why did a master about the ninth frame change?",
    Implementing: "Did the change touch checking, grouping or adding up? Should it have?",
    Refactoring: "What does the size of this change say about your design?",
  },
};
