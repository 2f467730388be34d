import fs from "node:fs";
import { changedProject, inBrowser } from "./browser";
import { casesFile, onUnix, until, Workspace } from "./workspace";

const HOSTILE = `</td><img src=x onerror="window.ran=1"><script>window.ran=1</script>`;
const svg = (width) => `<svg width="${width}" height="9" onload="top.ran=1"><script>top.ran=1</script></svg>`;

inBrowser("the pages work offline, by keyboard, in light and dark, and inertly", async ({ page, open }) => {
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

  expect((await open(project, "check")).status).toBe(1);
  expect(await page.textContent("h1")).toBe("5 cases: 4 changed, 1 same");
  expect(await page.evaluate("[...document.images].map((image) => image.naturalWidth).join()")).toBe(
    "10,20,30,40,50,60",
  );
  expect(await page.locator("tr:has(del) td").first().locator("..").locator("td").allTextContents()).toEqual([
    "1",
    "price 5",
    "1",
    "price 6",
  ]);
  expect(await page.textContent("main")).toContain(HOSTILE);

  await page.keyboard.type("/<B>");
  expect(await shown()).toEqual(["a.<b>text"]);
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await page.locator("table:visible").count()).toBe(0);
  for (const key of ["/", "Backspace", "Tab", "Space"]) await page.keyboard.press(key);
  expect(await shown()).toEqual(["a.still"]);

  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  // The driver cannot change the setting in Firefox.
  if (!process.env.FIREFOX) expect(await background()).not.toBe(light);
  expect(await page.evaluate("window.ran")).toBeUndefined();

  await open(project, "diff", "--runs", "0");
  expect(await page.textContent("main")).toMatch(/Input: "[^]*before, in HEAD/);
  expect([await page.evaluate("window.ran"), errors]).toEqual([undefined, []]);
  expect(requests.filter((url) => !/^data:|\.html$/.test(url))).toEqual([]);
});

const numbered = (count, text) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`case${index}x`, text]));

inBrowser("a large page draws an entry when it is opened, pictures and all", async ({ page, open }) => {
  const lines = (word) => Array.from({ length: 200 }, (_, index) => `${word} ${index}\n`).join("");
  const project = changedProject(
    { ...numbered(110, lines("old")), last: svg(10) + lines("") },
    { ...numbered(110, lines("new")), last: svg(20) },
  );
  await open(
    project.write(
      Object.fromEntries(Object.keys(numbered(40)).map((name) => [`${name}.it.approved.txt`, ""])),
    ),
    "check",
  );
  expect(await page.locator("table").count()).toBe(10);
  expect((await page.locator(".entry").first().boundingBox()).y).toBeLessThan(400);
  expect(fs.statSync(project.path("out/1.html")).size).toBeLessThan(1_000_000);
  await page.getByRole("searchbox").fill("a.last.received.txt ");
  await page.getByText("(20 × 9)").waitFor();
});

inBrowser("the filter still holds after Back", async ({ page, open }) => {
  const project = changedProject(numbered(3, "old"), numbered(3, "new"));
  await open(project, "check");
  await page.getByRole("searchbox").pressSequentially("case1");
  await open(project, "check");
  await page.evaluate("history.back()");
  // In Firefox, a locator waits for ever for a page that came back from the cache.
  await page.waitForFunction(`document.body?.innerText.includes("1 shown")`);
  expect(await page.locator(".entry:visible .name").allTextContents()).toEqual(["a.case1x"]);
});

inBrowser("a long line shows each change, and a narrow window stacks the sides", async ({ page, open }) => {
  const line = (id, total) => JSON.stringify({ id, notes: "word ".repeat(400), total });
  const { stdout } = await open(changedProject({ it: line(1, 5) }, { it: line(2, 6) }), "check");
  expect(stdout).toMatch(/^ {2}\+ \{"id":2,.*….*"total":6\}$/m);
  expect(await page.locator("ins").allTextContents()).toEqual(["2", "6"]);
  await page.setViewportSize({ width: 390, height: 800 });
  const [old, now] = await Promise.all(
    ["del", "ins"].map((tag) => page.locator(`td:has(${tag})`).boundingBox()),
  );
  expect([old.x, old.width > 270, now.y >= old.y + old.height]).toEqual([now.x, true, true]);
});

inBrowser("a line that is cut can be opened whole", async ({ page, open }) => {
  const edited = (word) =>
    Array.from({ length: 6 }, (_, n) => `${"filler ".repeat(300)}${word}${n}`).join(" ");
  const project = changedProject(
    { edits: edited("old"), fresh: "", short: "a" },
    { edits: edited("new"), fresh: "x".repeat(7000), short: "b" },
  );
  project.remove("a.fresh.approved.txt");
  await open(project, "check");
  for (const fold of await page.getByText(/The whole output: .*received/).all()) await fold.click();
  expect(await page.locator("pre:visible").allTextContents()).toEqual([edited("new"), "x".repeat(7000)]);
});

inBrowser("every invisible change is named, also beside a visible one", async ({ page, open }) => {
  const project = changedProject(
    { it: "a b\nc d\ne f\ng h\ni j\ncooperate 1\n" },
    { it: "a\u00a0b\nc\td\ne\u202ff\ng\u2009h\ni\u2009j\nco\u00adoperate 2\n" },
  );
  const { stdout } = await open(project, "check");
  for (const text of [stdout, await page.textContent("main")])
    expect(text).toMatch(/at line 4, column 2: .*U\+2009\. So it does at line 5\.[^]*co<U\+00AD>operate 2/);
});

inBrowser(
  "the ending of every file matches no entry, and Copy stays in view on a phone",
  async ({ page, open }) => {
    const outputs = (text) => ({ ...numbered(30, text), recipe: text });
    await page.setViewportSize({ width: 390, height: 700 });
    await open(changedProject(outputs("old"), outputs("new")), "check");
    await page.locator(".choice").evaluateAll((boxes) => boxes.forEach((box) => box.click()));
    const [button, bar] = await Promise.all(
      [".chosen .copy", ".chosen"].map((each) => page.locator(each).boundingBox()),
    );
    expect([
      button.y + button.height <= Math.min(700, bar.y + bar.height),
      button.x + button.width <= 390,
    ]).toEqual([true, true]);
    await page.getByRole("searchbox").fill("rec");
    expect(await page.locator(".entry:visible .name").allTextContents()).toEqual(["a.recipe"]);
  },
);

inBrowser("a page warns that approving will delete a file", async ({ page, open }) => {
  const project = new Workspace({ "app.js": "process.exit(3)" });
  project.assay("init", "--command", "node app.js");
  await open(project.pin().write({ "app.js": "" }), "check");
  expect(await page.textContent(".warning")).toMatch(/^exitcode.app: .*approving deletes/);
});

describe("an earlier run's report", () => {
  const FLAGS = ["--html", "r.html", "--junit", "r.xml"];
  const green = () => {
    const project = changedProject({ it: "1" }, { it: "1" });
    return (project.assay("check", ...FLAGS), project);
  };

  test("says which command, time and commit it is from", () => {
    expect(green().read("r.html")).toMatch(
      /assay check --html r.html.* ran on <time>20\d\d-.* UTC, at commit [\da-f]{12}</,
    );
  });

  test.each([
    ["nosuch", "No case matches"],
    ["--nosuch", "unknown option"],
  ])("is replaced by the error about %s", (word, message) => {
    const project = green();
    expect(project.assay("check", word, ...FLAGS).status).toBe(2);
    for (const file of ["r.html", "r.xml"]) expect(project.read(file)).toContain(message);
  });

  test("does not outlive a run that is killed", async () => {
    const project = green().write({
      "slow.cases.ts": casesFile(
        "run: () => new Promise((end) => setTimeout(end, 5000)), examples: { it: 1 }",
      ),
    });
    const running = project.start(["check", ...FLAGS]);
    await until(() => project.read("r.html").includes("It was stopped"));
    running.child.kill();
    await running.ended;
    expect(project.read("r.xml")).toContain('errors="1"');
  });
});

onUnix("a first run that is stopped leaves a page that says so", async () => {
  const project = new Workspace({
    "slow.cases.js": `module.exports = { run: () => { require("fs").writeFileSync("begun", ""); for (;;); }, examples: { it: 1 } };`,
  });
  const running = project.start(["check", "--html", "r.html"]);
  await until(() => project.has("begun"));
  running.child.kill("SIGINT");
  await running.ended;
  expect(project.read("r.html")).toContain("It was stopped.");
});

test("a page that cannot be written is exit 2, and never replaces a golden master", () => {
  const project = new Workspace({ "a.cases.ts": casesFile("run: String, examples: { it: 1 }") }).pin();
  for (const target of [".", "a.it.approved.txt"])
    expect(project.assay("check", "--html", target).status).toBe(2);
  expect(project.read("a.it.approved.txt")).toBe("1");
});
