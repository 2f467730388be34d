import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { Repository } from "./repository";
import { casesFile, testNeeding, Workspace } from "./workspace";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const browserPath =
  process.env.CHROMIUM ??
  process.env.PATH.split(path.delimiter)
    .flatMap((folder) => NAMES.map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
if (!browserPath)
  process.stderr.write(
    "Skipping the page's browser test: Chromium is not on the PATH, and CHROMIUM is not set.\n",
  );

const HOSTILE = `</td><img src=x onerror="window.ran=1"><script>window.ran=1</script>`;
const svg = (width) => `<svg width="${width}" height="9" onload="top.ran=1"><script>top.ran=1</script></svg>`;

function changedProject(before, after) {
  const outputs = (values) => ({ "outputs.json": JSON.stringify(values) });
  const run = `(name) => (Array.isArray(outputs[name]) ? Buffer.from(outputs[name]) : outputs[name])`;
  const examples = JSON.stringify(Object.fromEntries(Object.keys(before).map((name) => [name, name])));
  const cases = casesFile(`run: ${run}, examples: ${examples}`, `import outputs from "./outputs.json";`);
  return new Repository({ ...outputs(before), "a.cases.ts": cases }).pin().write(outputs(after));
}

testNeeding("Chromium, on the PATH or named by CHROMIUM", browserPath)(
  "the pages work in a browser: offline, by keyboard, in light and dark, and inertly",
  async () => {
    const browser = await chromium.launch({ executablePath: browserPath });
    try {
      const page = await browser.newPage({ offline: true });
      const shot = async (type, width) => [
        ...(await page.screenshot({ type, clip: { x: 0, y: 0, width, height: 9 } })),
      ];
      const project = changedProject(
        {
          "<b>text": "price 5\n",
          svg: svg(10),
          png: await shot("png", 30),
          jpeg: await shot("jpeg", 50),
          still: "same",
        },
        {
          "<b>text": `price 6\n${HOSTILE}\n`,
          svg: svg(20),
          png: await shot("png", 40),
          jpeg: await shot("jpeg", 60),
          still: "same",
        },
      );
      const [requests, errors] = [[], []];
      page.on("request", (request) => requests.push(request.url()));
      page.on("console", (message) => errors.push(message.text()));
      const shown = () => page.locator(".entry:visible .name").allTextContents();
      const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");

      expect(project.assay("check", "--html", "out/check.html").status).toBe(1);
      await page.goto(pathToFileURL(project.path("out/check.html")).href);
      expect(await page.textContent("h1")).toBe("5 cases: 4 changed, 1 same");
      expect(await page.evaluate("[...document.images].map((image) => image.naturalWidth).join()")).toBe(
        "10,20,30,40,50,60",
      );
      expect(
        await page.locator("tr:has(del) td").first().locator("..").locator("td").allTextContents(),
      ).toEqual(["1", "price 5", "1", "price 6"]);
      expect(await page.textContent("main")).toContain(HOSTILE);

      await page.keyboard.type("/<B>");
      expect(await shown()).toEqual(["a.<b>text"]);
      for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
      expect(await page.locator("table:visible").count()).toBe(0);
      for (const key of ["/", "ControlOrMeta+a", "Backspace", "Tab", "Space"]) await page.keyboard.press(key);
      expect(await shown()).toEqual(["a.still"]);

      const light = await background();
      await page.emulateMedia({ colorScheme: "dark" });
      expect(await background()).not.toBe(light);
      expect(await page.evaluate("window.ran")).toBeUndefined();

      project.assay("diff", "--runs", "0", "--html", "diff.html");
      await page.goto(pathToFileURL(project.path("diff.html")).href);
      expect(await page.textContent("main")).toMatch(/Input: "[^]*before, in HEAD/);
      expect([await page.evaluate("window.ran"), errors]).toEqual([undefined, []]);
      expect(requests.filter((url) => !/^data:|\.html$/.test(url))).toEqual([]);
    } finally {
      await browser.close();
    }
  },
);

test("a page that cannot be written is exit 2, and never replaces a golden master", () => {
  const project = new Workspace({ "a.cases.ts": casesFile("run: String, examples: { it: 1 }") }).pin();
  for (const target of [".", "a.it.approved.txt"])
    expect(project.assay("check", "--html", target).status).toBe(2);
  expect(project.read("a.it.approved.txt")).toBe("1");
});
