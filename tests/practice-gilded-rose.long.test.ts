import { Learner } from "./learner";

const INN = "src/inn.ts";

/** Classes that change an item in place, where our engine has a table of pure rules. */
const UNTANGLED = `
export interface Item { name: string; sellIn: number; quality: number }

class Ordinary {
  constructor(protected item: Item) {}
  age() { this.item.sellIn--; this.tick(); if (this.item.sellIn < 0) this.expire(); }
  tick() { if (this.item.quality > 0) this.item.quality--; }
  expire() { this.tick(); }
}
class Brie extends Ordinary {
  tick() { if (this.item.quality < 50) this.item.quality++; }
}
class Pass extends Brie {
  tick() { for (const days of [Infinity, 10, 5]) if (this.item.sellIn < days) super.tick(); }
  expire() { this.item.quality = 0; }
}
class Legend extends Ordinary {
  age() {}
}

function kindOf(name: string) {
  if (name === "Aged Brie") return Brie;
  if (name === "Backstage passes to a TAFKAL80ETC concert") return Pass;
  if (name === "Sulfuras, Hand of Ragnaros") return Legend;
  return Ordinary;
}

export function endOfDay(stock: Item[]) {
  for (const item of stock) new (kindOf(item.name))(item).age();
}
`;

function withConjured(condition, tick = "super.tick(); super.tick();") {
  const kind = `class Conjured extends Ordinary { tick() { ${tick} } }`;
  return UNTANGLED.replace("return Ordinary;", `return ${condition} ? Conjured : Ordinary;`) + kind;
}

test("a learner untangles the inn, and then adds Conjured items", () => {
  const learner = new Learner("gilded-rose");

  // It starts with golden masters that have no hole, and no word of the next step.
  const { status, killed, survivors } = learner.json("strength");
  expect([status, survivors.filter(({ kind }) => kind !== "survivor")]).toEqual([0, []]);
  expect(killed).toBeGreaterThan(50);
  expect(learner.briefing + learner.read("README.md")).not.toMatch(/conjured/i);

  // It refuses a refactoring whose changed output has been approved.
  learner.write({ [INN]: UNTANGLED.replace("[Infinity, 10, 5]", "[Infinity, 11, 5]") }).pin();
  expect(learner.failsStep()).toContain("a refactoring keeps behaviour");
  learner.run("git", ["restore", "approvals"]);

  // It accepts a refactoring into classes.
  expect(learner.write({ [INN]: UNTANGLED }).passesStep().briefing).toContain("Add Conjured items");

  // It refuses Conjured items if only the cake is one, if the word counts anywhere in a name, or if quality falls below 0.
  for (const source of [
    withConjured('name === "Conjured Mana Cake"'),
    withConjured('name.includes("Conjured")'),
    withConjured('name.startsWith("Conjured")', "if (this.item.quality > 0) this.item.quality -= 2;"),
  ])
    expect(learner.write({ [INN]: source }).failsStep()).toContain("does not follow the step's rules");

  // It ends once the Conjured rows, and no others, are approved.
  learner.write({ [INN]: withConjured('name.startsWith("Conjured")') });
  expect(learner.failsStep()).toContain("not green");
  learner.assay("check");
  learner.accepted("approve", "--only", "Conjured");
  expect(learner.passesStep().briefing).toContain("finished");
});

test("a learner pins the untested inn, and goes on to the end", () => {
  const learner = new Learner("gilded-rose", "--untested").inAHurry(200);
  expect(learner.edit(INN, "< 50", "<= 49").failsStep()).toContain("must be pinned first");
  learner.run("git", ["restore", "src"]);
  learner
    .pinsIt()
    .write({ [INN]: UNTANGLED })
    .passesStep();
  learner.write({ [INN]: withConjured('name.startsWith("Conjured")') }).pin();
  expect(learner.passesStep().briefing).toContain("finished");
});
