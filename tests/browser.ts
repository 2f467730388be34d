import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { Repository } from "./repository";
import { casesFile, testNeeding } from "./workspace";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
// With FIREFOX set to the path of an ordinary Firefox, the same tests run there.
const { FIREFOX } = process.env;
const executablePath =
  FIREFOX ??
  process.env.CHROMIUM ??
  process.env.PATH.split(path.delimiter)
    .flatMap((folder) => NAMES.map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));

let browser;
afterAll(() => browser?.close());

/** A test that is given a page, and `open(project, ...words)`, which runs a command and shows its report there. */
export function inBrowser(title, body) {
  testNeeding("Chromium, on the PATH or named by CHROMIUM", executablePath)(title, async () => {
    browser ??= await (FIREFOX
      ? firefox.launch({ channel: "moz-firefox", executablePath })
      : chromium.launch({ executablePath }));
    const page = await browser.newPage(
      FIREFOX ? {} : { offline: true, permissions: ["clipboard-read", "clipboard-write"] },
    );
    let count = 0;
    const open = async (project, ...words) => {
      const file = `out/${++count}.html`;
      const options = typeof words.at(-1) === "object" ? words.pop() : {};
      const ran = project.assay(...words, "--html", file, options);
      await page.goto(pathToFileURL(project.path(file)).href);
      return ran;
    };
    await body({ page, open }).finally(() => page.close());
  });
}

export async function copied(button) {
  await button.click();
  await button.getByText("Copied").waitFor();
  return button.page().evaluate("navigator.clipboard.readText()");
}

/** A case for each key. An array stands for bytes. */
export function changedProject(before, after) {
  const outputs = (values) => ({ "outputs.json": JSON.stringify(values) });
  const run = `(name) => (Array.isArray(outputs[name]) ? Buffer.from(outputs[name]) : outputs[name])`;
  const examples = JSON.stringify(Object.fromEntries(Object.keys(before).map((name) => [name, name])));
  const cases = casesFile(`run: ${run}, examples: ${examples}`, `import outputs from "./outputs.json";`);
  return new Repository({ ...outputs(before), "a.cases.ts": cases }).pin().write(outputs(after));
}
