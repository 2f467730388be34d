import fs from "node:fs";
import path from "node:path";
import { spellStep } from "../../core/script/spell";
import { temporaryFolder } from "../../run/process/temporary-folder";
import { scenesFor } from "./scenes";

const CART = "export class Cart { add(item) {} }";

function scenesIn(files: Record<string, string>): string[] {
  const { path: root, remove } = temporaryFolder();
  for (const [name, text] of Object.entries({ "cart.js": CART, ...files }))
    fs.writeFileSync(path.join(root, name), text);
  const scenes = scenesFor({ root }, path.join(root, "cart.js"), "main");
  remove();
  return scenes.map(({ script }) => script.map((step) => spellStep(step, "'")).join("; "));
}

test("a test's calls come with its set-up and its fixtures, through an index", () => {
  const text = `import { Cart } from "./index"; import item from "./item.json";
    let cart; beforeEach(() => { cart = new Cart(); });
    it("adds", async () => { cart.add(unknown); expect(await cart.add(item, jest.fn())).toBe(1); });`;
  expect(
    scenesIn({ "index.js": 'export * from "./cart";', "item.json": '{"id":1}', "a.test.js": text }),
  ).toEqual(["cart = new Cart(); cart.add({ id: 1 }, spy('callback'))"]);
});

test("a README's chain is split into steps", () => {
  expect(scenesIn({ "README.md": "```js\nnew Cart().add(2 * 3);\n```" })).toEqual([
    "cart = new Cart(); cart.add(6)",
  ]);
});

test("nothing comes from a file that git ignores", () => {
  const lead = 'const { Cart } = require("./cart");';
  expect(
    scenesIn({
      ".gitignore": "mine.*",
      "mine.json": '"made-up"',
      "mine.js": `${lead} new Cart("made-up");`,
      "a.test.js": `${lead} new Cart(require("./mine.json"));`,
    }),
  ).toEqual([]);
});
