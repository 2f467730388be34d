import type { Exercise } from "../exercise";
import * as coaching from "./coaching";

export const exercise: Exercise = {
  title: "The Gilded Rose",
  summary: "Untangle nested conditionals, then make a change safely",
  introduction: `
You have inherited the stock system of a small inn. Each item has a name, a \`sellIn\` (the days left in which to
sell it) and a \`quality\`, and \`endOfDay\` in \`src/inn.ts\` updates them every night. It works, and nobody dares to
touch it.

The innkeeper describes the rules like this:

- Every night, \`sellIn\` falls by 1. Once it is below 0, the item has expired.
- Ordinary goods lose 1 quality a night, and 2 once they have expired.
- \`Aged Brie\` gains 1 a night, and 2 once it has expired.
- \`Backstage passes to a TAFKAL80ETC concert\` gain 1 a night. They gain 2 if the day began with 10 days or fewer left,
  and 3 if with 5 or fewer. Once they have expired they are worth 0.
- No night takes quality below 0 or above 50.
- \`Sulfuras, Hand of Ragnaros\` is a legend, and nothing about it ever changes.

The kata is by Terry Hughes, and was popularised by Emily Bache. This version's code was written for golden-assay.
`,
  template: "gilded-rose/start",
  casesFile: "approvals/inn.cases.ts",
  firstExample: `vest: { name: VEST, sellIn: 10, quality: 20 }`,
  steps: [
    {
      ...coaching.refactor,
      name: "refactor",
      title: "Untangle endOfDay",
      kind: "refactoring",
      brief: `
Rework \`src/inn.ts\` until each kind of item has its rule in one place, where the innkeeper could read it.
Keep all of its behaviour, even for odd stock such as a quality above 50.

1. Read the golden masters in \`approvals/\` to see what the code does.
2. Leave \`assay check --watch\` running, and take small steps: name a condition, turn a negative test round,
   lift one kind of item out of the nest, merge the repeated bounds checks.
3. Run \`assay diff\` before each commit. It tries inputs that the golden masters lack.

If a golden master goes red, undo the edit. There is nothing to approve in this step.
`,
      reference: require.resolve("./references/classic"),
    },
    {
      ...coaching.conjured,
      name: "conjured",
      title: "Add Conjured items",
      kind: "feature",
      brief: `
The inn has a new supplier, whose goods fade twice as fast as ordinary ones.

- An item is conjured if its name starts with \`Conjured\`, with a capital C. The rest of the name does not
  matter: \`Conjured Aged Brie\` is conjured, and does not improve with age.
- Each night its \`sellIn\` falls by 1. Its quality falls by 2, or by 4 if the new \`sellIn\` is below 0.
- The fall stops at 0. A quality that is already below 0 stays as it is, and one above 50 falls like any other.
- Every other item behaves as before.

If no case has a conjured item yet, add one and approve it before you change the code. This time \`assay check\` should
go red. Read what changed, then approve just the rows that you meant to change:

    assay approve --only Conjured

If any row is left over, you have broken something else.
`,
      reference: require.resolve("./references/conjured"),
    },
  ],
};
