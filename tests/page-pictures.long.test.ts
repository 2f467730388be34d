import { PNG } from "pngjs";
import { changedProject, inBrowser } from "./browser";

function png(width, height, paint = () => [255, 255, 255, 255], options = {}) {
  const picture = new PNG({ width, height });
  for (let pixel = 0; pixel < width * height; pixel++)
    picture.data.set(paint(pixel % width, Math.floor(pixel / width)), 4 * pixel);
  return [...PNG.sync.write(picture, options)];
}

const spotted = (x, y) => [255, 255, x >= 7 && x < 10 && y >= 4 && y < 6 ? 254 : 255, 255];
const bar = (height) => `<svg width="100" height="50"><rect x="10" width="10" height="${height}"/></svg>`;

test("the terminal says which pixels of a PNG changed, or that none did", () => {
  const plain = png(20, 10);
  const { stdout } = changedProject(
    { spot: plain, size: plain, packing: plain, damage: plain },
    {
      spot: png(20, 10, spotted),
      size: png(40, 20),
      packing: png(20, 10, undefined, { deflateLevel: 0 }),
      damage: plain.slice(0, 40),
    },
  ).assay("check");
  expect(Array.from(stdout.matchAll(/^changed .*\n {2}(.*)/gm), ([, sentence]) => sentence)).toEqual([
    "6 pixels of 20 × 10 changed, in a box of 3 × 2 at x 7, y 4.",
    "The picture was 20 × 10 pixels, and is now 40 × 20.",
    "Every pixel is the same: only the metadata or the compression differs.",
    "One of the pictures is damaged, and cannot be drawn.",
  ]);
});

inBrowser(
  "pictures share one scale, on a chequered ground, and can be flipped and seen at full size",
  async ({ page, open }) => {
    await open(changedProject({ it: png(1000, 10) }, { it: png(2000, 20) }), "check");
    await page.getByText("(2000 × 20)").waitFor();
    const widths = () =>
      page.locator("img:visible").evaluateAll((images) => images.map(({ width }) => width));
    const [before, after] = await widths();
    expect(after / before).toBeCloseTo(2, 1);
    expect(await page.evaluate("getComputedStyle(document.images[0]).backgroundImage")).toContain(
      "conic-gradient",
    );
    await page.getByText("Full size").click();
    expect(await widths()).toEqual([1000, 2000]);
    for (const expected of [2000, 1000, 2000]) {
      await page.getByText("Flip").click();
      expect(await widths()).toEqual([expected]);
    }
  },
);

inBrowser(
  "the overlay finds a small change in a PNG and in an SVG, and a damaged picture says so",
  async ({ page, open }) => {
    const plain = png(20, 10);
    await open(
      changedProject(
        { png: plain, svg: bar(20), bad: bar(1) },
        { png: png(20, 10, spotted), svg: bar(22), bad: "<svg><" },
      ),
      "check",
    );
    await page.getByText("This picture cannot be drawn.").waitFor();
    for (const [index, count] of [6, 20].entries()) {
      const entry = page.locator(".entry").nth(index);
      await entry.getByRole("button", { name: "Difference" }).click();
      expect(await entry.locator("figure:visible").innerText()).toContain(`Changed pixels: ${count},`);
    }
  },
);

inBrowser(
  "an SVG that leaves its size open is drawn in its own shape, and uncropped",
  async ({ page, open }) => {
    const svgs = (x) => ({
      wide: `<svg viewBox="0 0 2000 500"><rect x="${x}" width="9" height="9"/></svg>`,
      icon: `<svg width="100%" height="100%" viewBox="0,0,24,12"><rect x="${x / 100}" width="2" height="2"/></svg>`,
      open: `<svg width="100%"><rect x="${x}" y="400" width="9" height="9"/></svg>`,
    });
    await open(changedProject(svgs(700), svgs(800)), "check");
    await page.waitForFunction(
      `[...document.querySelectorAll(".overlay figcaption")].every((each) => each.textContent)`,
    );
    expect(
      (await page.locator(".after figcaption").allTextContents()).map((text) => /\((.*)\)/.exec(text)[1]),
    ).toEqual(["2000 × 500", "480 × 240", "1600 × 1200"]);
    for (const caption of await page.locator(".overlay figcaption").allTextContents())
      expect(caption).toContain("Changed pixels");
  },
);
