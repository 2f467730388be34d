// What a reviewer copies from a page must work when it is pasted.
import { parse } from "shell-quote";
import { changedProject, copied, inBrowser } from "./browser";
import { Repository } from "./repository";
import { casesFile, Workspace } from "./workspace";

function paste(project, line, start = ["assay"]) {
  const words = parse(line);
  expect(words.splice(0, start.length)).toEqual(start);
  return project.assay(...words);
}

const NAMES = [
  "two  spaces",
  "two spaces",
  "no\u00a0break",
  "zero\u200bwidth",
  "it's $HOME",
  "tab\there",
  "light",
  "lighter",
];
const outputs = (text) => Object.fromEntries(NAMES.map((name) => [name, text]));
const pending = (project) =>
  Object.entries(project.verdicts()).flatMap(([id, verdict]) => (verdict === "same" ? [] : id));

inBrowser(
  "each entry's command approves that case alone, with npx if that is how we were run",
  async ({ page, open }) => {
    const project = changedProject(outputs("old"), outputs("new"));
    await open(project, "check", { env: { npm_command: "exec" } });
    expect(await page.textContent("header")).toContain("If this page is from CI, first: npx assay check");
    for (const [index, button] of (await page.locator(".entry .copy").all()).entries()) {
      paste(project, await copied(button), ["npx", "assay"]);
      expect(pending(project)).toEqual(NAMES.slice(index + 1).map((name) => `a.${name}`));
    }
    expect(pending(project)).toEqual([]);
  },
);

inBrowser(
  "ticked entries make one command, and the page's other commands work too",
  async ({ page, open }) => {
    const project = changedProject(outputs("old"), outputs("new")).write({
      "a.gone.approved.txt": "",
      "a.left.approved.txt": "",
    });
    await open(project, "check");
    for (const index of [0, 2, 6]) await page.locator(".choice").nth(index).check();
    paste(project, await copied(page.locator(".chosen .copy")));
    paste(project, await copied(page.locator(".entry", { hasText: "a.gone" }).locator(".copy")));
    expect(pending(project)).toEqual([...[1, 3, 4, 5, 7].map((index) => `a.${NAMES[index]}`), "a.left"]);
    for (const button of await page.locator("header .copy").all())
      expect(paste(project, await copied(button)).status).toBeLessThan(2);
    expect(pending(project)).toEqual([]);
  },
);

inBrowser("diff's input keeps its spaces, and its whole outputs can be opened", async ({ page, open }) => {
  const project = new Repository({
    "pad.js": `exports.pad = (text) => "heading\\n".repeat(20) + (text.length > 2 ? "long" : "short");`,
    "pad.cases.ts": casesFile(`run: pad, examples: { it: "   " }`, `import { pad } from "./pad";`),
  }).edit("pad.js", "> 2", "> 3");
  await open(project, "diff", "--runs", "0");
  const input = await copied(page.locator(".entry .copy"));
  expect([input, await page.locator(".entry code").innerText()]).toEqual(['"   "', '"   "']);
  expect(project.run(process.execPath, ["-p", `require("./pad").pad(${input})`]).stdout).toContain("short");
  await page.getByText("The whole output: before").click();
  expect(await page.locator("pre:visible").innerText()).toBe(`${"heading\n".repeat(20)}long`);
});

const FARE = `exports.fare = function (kg, zone) {
  if (zone === "moon") return "no";
  return kg > 10 ? 10 * kg + 10 : 5;
};\n${"// filler\n".repeat(20)}exports.note = "the end";\n`;

inBrowser(
  "strength's page lists holes, marks their tokens, shades only what did not run, and folds the rest",
  async ({ page, open }) => {
    const project = new Workspace({
      "fare.js": FARE,
      "fare.cases.ts": casesFile(
        `run: ([kg, zone]) => fare(kg, zone), examples: { a: [1, "home"], b: [30, "home"] }`,
        `import { fare } from "./fare";`,
      ),
    }).pin();
    expect((await open(project, "strength")).stdout).toContain("fare.js:2 (from column 24)");
    expect((await page.locator("td .unreached").allTextContents()).join("")).toBe('return "no";');
    expect(await page.locator(".source td", { hasText: /^ {2}return kg/ }).innerHTML()).toMatch(
      /<mark[^?]*10<\/mark> \? 10 \* kg \+ 10 : 5;$/,
    );

    const fillers = page.locator("td:visible", { hasText: "// filler" });
    expect(await fillers.count()).toBeLessThan(8);
    await page.locator(".unfold").click();
    expect(await fillers.count()).toBe(20);

    await page.locator(".entry > summary").click();
    await page.locator("header a", { hasText: "fare.js:3" }).first().click();
    await page.locator("tr[id]:visible", { hasText: "kg" }).first().waitFor();
    expect(JSON.parse(await copied(page.locator("tr[id] .copy").first()))).toHaveLength(2);
    paste(project, await copied(page.locator("header .copy")));
    expect(project.has("fare.inputs.json")).toBe(true);
  },
);

inBrowser("pin's page shades what no script reached", async ({ page, open }) => {
  const project = new Workspace({
    "sign.js": `exports.sign = (n) => {\n  if (typeof n === "none") return "never";\n  return n > 0;\n};`,
  });
  await open(project, "pin", "sign.js", "--runs", "100");
  expect(await page.locator("td .unreached").allTextContents()).toEqual(['return "never";']);
  paste(project, await copied(page.locator("header .copy")));
  expect(project.assay("check").status).toBe(0);
});
