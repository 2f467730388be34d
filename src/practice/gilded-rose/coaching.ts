import type { Coaching } from "../exercise";

export const refactor: Coaching = {
  hints: [
    "Don't try to understand it all. Find one thing that is said many times, and say it once.",
    "Give `stock[n]` a name, and move the loop's body into a function of one item.",
    'Copy the whole body into both arms of `if (item.name === "Aged Brie")`, then delete what each arm cannot reach.',
    "Do the same for the pass and for Sulfuras. Then name the two moves that are left: raise to 50, and lower to 0.",
  ],
  questions: {
    Modelling:
      "Is a kind of item a class, a function or a row in a table? What would make you choose another?",
    Testing: "Did `assay diff` ever find what `assay check` had missed?",
    Implementing: "Why does quality above 50 stay there, and does your code make that plain?",
    Refactoring: "Which step made the code worse before it got better?",
  },
};

export const conjured: Coaching = {
  hints: [
    "Which existing kind of item is most like a conjured one?",
    "The name decides by how it starts, and before any other kind is considered.",
    "Apply the ordinary item's fall twice. Its stop at 0 then comes free.",
  ],
  questions: {
    Modelling: "Is conjured a kind of item, or something that any item can be?",
    Testing: "What did `approve --only` protect you from?",
    Implementing: "How many lines did the feature take, and how many would it have taken at the start?",
    Refactoring: "Knowing this change was coming, would you have refactored differently?",
  },
};
