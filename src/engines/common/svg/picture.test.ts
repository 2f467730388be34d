import { kata as bowling } from "../../bowling/kata";
import { kata as gildedRose } from "../../gilded-rose/kata";
import { kata as movement } from "../../movement/kata";
import type { Kata } from "../kata";
import { whole } from "../pieces";

const TAG = String.raw`\w+( [\w-]+="[^"<&]*")*`;
const CONTENT = String.raw`([^<>&\p{Cc}\p{Cs}\uFFFE\uFFFF]|&(amp|lt|gt|quot);)*`;
const WELL_FORMED_LINE = new RegExp(`^(<${TAG}/?>|</(g|svg)>|<${TAG}>${CONTENT}</(text|title)>)$`, "u");

const ENGINES: [string, Kata, (name: string) => string][] = [
  ["gilded-rose", gildedRose, (name) => `${name},1,2`],
  ["bowling", bowling, (name) => `${name}: X`],
  ["movement", movement, (name) => `model ${name} movement 1 at 0 0 0`],
];

describe.each(ENGINES)("%s", (_, kata, lineFor) => {
  const draw = (names: readonly string[]): string =>
    whole(
      kata.run({
        source: names.map(lineFor).join("\n"),
        rules: kata.ruleSets[0],
        format: "svg",
        numbers: {},
        switches: new Set(),
      }),
    );

  test("a hostile name stays text", () => {
    const svg = draw(["</g><a>&]]>\uFFFF"]);
    expect(svg).toContain(">&lt;/g&gt;&lt;a&gt;&amp;]]&gt;\uFFFD</text>");
    expect(
      svg
        .trimEnd()
        .split("\n")
        .filter((line) => !WELL_FORMED_LINE.test(line)),
    ).toEqual([]);
  });

  test("the first thousand are drawn, and the heading says so", () => {
    const svg = draw(Array.from({ length: 1001 }, (_, index) => `N${index + 1}`));
    expect(svg).toContain("the first 1000 of 1001");
    expect(svg).toContain(">N1000<");
    expect(svg).not.toContain(">N1001<");
  });
});
