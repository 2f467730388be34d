// The pages that show code: those of pin, diff and strength.
import { inBrowser } from "./browser";
import { Repository } from "./repository";
import { Workspace } from "./workspace";

const entry = (page, name) => page.locator(".entry", { has: page.locator(".name", { hasText: name }) });

inBrowser(
  "pin shows the transcripts that it offers, and a test that was never false",
  async ({ page, open }) => {
    const source = `const isOpen = true;\nexports.fee = (kg) => {\n  if (isOpen) kg += 2;\n  return kg;\n};`;
    await open(new Workspace({ "fee.js": source }), "pin", "fee.js", "--runs", "50");
    expect(await entry(page, "fee.fee.received.txt").innerText()).toMatch(/> fee\(\d+\)\n\d+/);
    expect(await entry(page, "fee.js").innerText()).toMatch(/^partly reached[^]*Never false: isOpen/);
  },
);

inBrowser("of a module that will not load, the reason leads", async ({ page, open }) => {
  await open(new Workspace({ "fee.js": `throw new Error("no licence");` }), "pin", "fee.js");
  expect(await page.textContent("h1")).toBe("Nothing could be pinned");
  expect(await page.locator(".entry").first().innerText()).toContain("no licence");
});

inBrowser("a file that two modules share is counted once, after their own", async ({ page, open }) => {
  const project = new Workspace({
    "rate.js": `exports.rate = (zone) => (zone === "home" ? 1 : 2);`,
    "home.js": `exports.home = () => require("./rate").rate("home");\nrequire("./rate");`,
    "away.js": `const { rate } = require("./rate");\nexports.away = () => rate("away");`,
  });
  const { stdout } = await open(project, "pin", "home.js", "away.js", "--runs", "30");
  expect(stdout).toContain("0 of 0 branches reached (1 of 2 with its imports)");
  expect(stdout).not.toContain("Never reached");
  expect([
    await page.textContent("h1"),
    await entry(page, "rate.js").locator(".kind").allTextContents(),
  ]).toEqual(["2 of 2 branches reached", ["all reached"]]);
});

inBrowser("diff shows every changed line that never ran, in its source", async ({ page, open }) => {
  const code = (word) =>
    Array.from({ length: 20 }, (_, n) => `exports.f${n} = () =>\n  "${word} ${n}";\n`).join("") +
    "exports.one = () => 1;";
  const cases = `module.exports = { run: require("./m").one, examples: { it: 1 } };`;
  await open(
    new Repository({ "m.js": code("old"), "m.cases.js": cases }).write({ "m.js": code("new") }),
    "diff",
    "--runs",
    "0",
  );
  expect(await page.locator("mark:visible").allTextContents()).toEqual(
    Array.from({ length: 20 }, (_, n) => `  "new ${n}";`),
  );
});

inBrowser(
  "a link to a hole brings its line on screen, and a missed --min is on the page",
  async ({ page, open }) => {
    const sum = Array.from({ length: 14 }, (_, n) => `(kg > ${10 * n + 10} ? ${n + 2} : 0)`).join(" + ");
    const project = new Workspace({
      "fee.js": `exports.fee = (kg) => ${sum};`,
      "fee.cases.js": `module.exports = { run: require("./fee").fee, examples: { it: 1 } };`,
    }).pin();
    await open(project, "strength", "--runs", "200", "--min", "99");
    expect(await page.textContent("header .warning")).toBe("That is below --min 99.");
    await page.getByText("The list of").click();
    await page.locator("header li a").last().click();
    await page.waitForFunction(
      `document.querySelector("tr:target")?.previousElementSibling.querySelector(".number")`,
    );
    const [{ y }, hole] = await Promise.all(
      [".source .number >> nth=1", "tr:target"].map((each) => page.locator(each).boundingBox()),
    );
    expect([y >= 0, hole.y + hole.height <= page.viewportSize().height]).toEqual([true, true]);
  },
);
