import fs from "node:fs";
import path from "node:path";
import { Repository } from "./repository";
import { casesFile, ROOT, Workspace } from "./workspace";

const PRICE = `export function price(kg: number, zone: string) {
  const base = kg > 20 ? 12 : 5;
  if (zone === "abroad") return base * 2;
  return base;
}`;
const GENERATOR = `inputs: (fc) => fc.record({ kg: fc.nat(2000).map((n) => n % 60), zone: fc.constantFrom("home", "abroad") })`;
const priceCases = (more = GENERATOR, from = "./price") =>
  casesFile(
    `run: ({ kg, zone }) => price(kg, zone), examples: { light: { kg: 1, zone: "home" }, far: { kg: 30, zone: "abroad" } }, ${more}`,
    `import { price } from "${from}";`,
  );
const shop = (more?) => new Repository({ "price.ts": PRICE, "price.cases.ts": priceCases(more) });
const inputsOf = (project, ...words) => project.json("diff", ...words).differences.map(({ input }) => input);

/** A repository whose `f` was `before` and is now `after`. */
function changed(before, after, fields = "examples: { one: 1 }, inputs: (fc) => fc.nat(100)") {
  const files = (body) => ({ "f.ts": `export const f = ${body};` });
  const cases = casesFile(`run: (n) => f(n), ${fields}`, `import { f } from "./f";`);
  return new Repository({ ...files(before), "f.cases.ts": cases }).write(files(after));
}

function engine(name, cases) {
  const project = new Workspace({ "it.cases.ts": cases }).copyEngine(name);
  fs.cpSync(path.join(ROOT, "node_modules/pure-rand"), project.path("node_modules/pure-rand"), {
    recursive: true,
  });
  return new Repository({ ".gitignore": "node_modules" }, project.root);
}

describe("finding", () => {
  test("a true refactor with renamed files shows no difference, and never claims more", () => {
    const project = shop();
    project.remove("price.ts");
    project.write({
      "lib/quote.ts": `export const price = (kg, zone) => (kg <= 20 ? 5 : 12) * (zone === "abroad" ? 2 : 1);`,
      "price.cases.ts": priceCases(GENERATOR, "./lib/quote"),
    });
    const { status, output } = project.assay("diff");
    expect(status).toBe(0);
    expect(output).toMatch(/^no difference in 120 distinct inputs \(seed 42\)$/m);
    expect(output).not.toMatch(/equivalent/);
  });

  test.each([
    ["a generator", GENERATOR],
    ["derived inputs", ""],
  ])("a boundary moved by one is found once, at the boundary, with %s", (_, generator) => {
    const { status, differences, notes } = shop(generator).edit("price.ts", "> 20", "> 21").json("diff");
    expect(status).toBe(1);
    expect(differences).toMatchObject([
      { id: "price", input: { kg: 21, zone: "home" }, before: "12\n", after: "5\n" },
    ]);
    expect(/may lie outside what the code expects/.test(notes)).toBe(generator === "");
  });

  test("derived inputs reach a constant that is far from every example, and a name that only the code has", () => {
    const body = (limit, rate) => `({ n, kind }) => (kind === "gold" ? ${rate} : n > ${limit} ? 1 : 0)`;
    const project = changed(body(5000, 7), body(5001, 8), `examples: { one: { n: 3, kind: "plain" } }`);
    expect(inputsOf(project)).toEqual(
      expect.arrayContaining([
        { n: 5001, kind: "plain" },
        { n: 0, kind: "gold" },
      ]),
    );
  });

  test("a difference is shrunk to where it starts, in arrays too", () => {
    const project = changed(
      "(list) => list.map((n) => n)",
      "(list) => list.map((n) => Math.min(n, 700))",
      "examples: { one: [1] }, inputs: (fc) => fc.array(fc.nat(9999))",
    );
    expect(inputsOf(project)).toEqual([[701]]);
  });

  test("an array that may not be empty is shrunk to its one telling item", () => {
    const project = changed(
      "() => 0",
      "([first, ...rest]) => Number(first === 7)",
      "examples: { one: [7, 0] }, inputs: (fc) => fc.array(fc.nat(), { minLength: 1 })",
    );
    expect(inputsOf(project, "--runs", "0")).toEqual([[7]]);
  });

  test("a common difference does not hide a rare one, even when only constants changed", () => {
    const body = (low, high) => `(n) => (n < 95 ? n + LOW : n + HIGH); const LOW = ${low}, HIGH = ${high}`;
    expect(inputsOf(changed(body(1, 2), body(3, 4))).sort()).toEqual([0, 95]);
  });

  test.each([
    [
      "a generator",
      `inputs: (fc) => fc.record({ name: fc.constantFrom(...NAMES), sellIn: fc.integer({ min: -5, max: 20 }), quality: fc.nat(50) })`,
    ],
    ["derived inputs", ""],
  ])("the three ways in which published differs from conjured are each reported, with %s", (_, generator) => {
    const project = engine(
      "gilded-rose",
      casesFile(
        `run: (item) => nextDay([item], "conjured"), combinations: { grid: { name: NAMES, sellIn: [15], quality: [20] } }, ${generator}`,
        `import { nextDay } from "./gilded-rose";
       const NAMES = ["Vest", "Aged Brie", "Backstage passes to a TAFKAL80ETC concert", "Conjured Cake"];`,
      ),
    ).edit("it.cases.ts", `"conjured"`, `"published"`);
    const found = inputsOf(project).map(
      ({ name, sellIn, quality }) => `${name.slice(0, 9)} ${sellIn} ${quality}`,
    );
    expect(found).toEqual(expect.arrayContaining(["Aged Brie 0 0", "Backstage 11 0"]));
    if (generator) expect(found).toContain("Backstage 6 0");
    // Derived inputs go below 0, where the rules differ sooner.
    expect(found).toContainEqual(expect.stringMatching(generator ? /^Vest 0 3$/ : /^Vest 0 (3|-1)$/));
    expect(found.length).toBeLessThanOrEqual(6);
  });

  test.each([
    ["the timer is not zeroed when it leaves", "timer: 0, saucer: undefined", "saucer: undefined"],
    [
      "an else is attached to the timer's test",
      "if (!saucer) return { ...world, timer };",
      "if (!saucer) return { ...world, timer };\nelse return leave(saucer, world, step);",
    ],
  ])("the saucer's slip is found: %s", (_, from, to) => {
    const project = engine(
      "saucer",
      casesFile(
        `run: (seconds) => printTrace(simulateSaucer({ seconds, step: 1 })), examples: { early: 5 }, inputs: (fc) => fc.nat(60)`,
        `import { printTrace, simulateSaucer } from "./saucer";`,
      ),
    ).edit("saucer/rules.ts", from, to);
    // It appears at 8 s and leaves at 16 s, and each slip shows one step later.
    expect(Math.min(...inputsOf(project))).toBe(from.startsWith("timer") ? 17 : 9);
  });

  test("the same seed gives the same report, and another seed other inputs", () => {
    const project = changed(
      "(n) => 0",
      "(n) => (n % 7 === 3 ? 1 : 0)",
      "examples: { one: 1 }, inputs: (fc) => fc.nat()",
    );
    const report = (seed) => project.assay("diff", "--seed", seed, "--runs", "200").output;
    expect(report("5")).toBe(report("5"));
    expect(report("5").replace("seed 5", "")).not.toBe(report("6").replace("seed 6", ""));
  });

  test("bytes, line endings and invalid text are compared as a check compares them", () => {
    expect(changed(`() => "a\\r\\n"`, `() => "a\\n"`).assay("diff").status).toBe(0);
    expect(
      changed(`() => "a\\r\\n"`, `() => "a\\n"`, `examples: { a: 1 }, lineEndings: "exact"`).assay("diff")
        .status,
    ).toBe(1);
    expect(changed(`() => "\\ud800"`, `() => "\\ud801"`).assay("diff").status).toBe(1);
    expect(changed("() => Buffer.of(1, 2)", "() => Buffer.of(1, 3)").assay("diff").output).toMatch(
      /offset 1/,
    );
  });
});

describe("cases files", () => {
  test("added and removed cases are listed, and the old code runs today's inputs", () => {
    const project = shop()
      .write({ "gone.cases.ts": casesFile("run: String, examples: { a: 1 }") })
      .commit();
    project
      .edit("price.cases.ts", "light: { kg: 1,", "huge: { kg: 500,")
      .edit("price.ts", "kg > 20", "kg > 20 && kg < 500");
    project.remove("gone.cases.ts");
    expect(project.json("diff", "--runs", "0")).toMatchObject({
      added: ["price.huge"],
      removed: ["price.light", "gone.a"],
      differences: [{ id: "price.huge", before: "12\n", after: "5\n" }],
    });
  });

  test("a cases file that did not exist then is borrowed from today, and runs the old code", () => {
    const project = new Repository({ "price.ts": PRICE }).write({ "price.cases.ts": priceCases() });
    const { differences, notes } = project.edit("price.ts", "> 20", "> 21").json("diff");
    expect(differences).toHaveLength(1);
    expect(notes).toContainEqual(expect.stringMatching(/^price: it did not exist in HEAD/));
  });

  test.each(["shop/price.cases.ts", "shop/quote.cases.ts"])(
    "a cases file moved to %s meets its old self",
    (file) => {
      const project = shop().write({ "shop/quote.ts": PRICE, [file]: priceCases(GENERATOR, "./quote") });
      project.remove("price.ts");
      project.remove("price.cases.ts");
      expect(project.json("diff")).toMatchObject({ status: 0, added: [], removed: [], inputsTried: 1002 });
    },
  );

  test("--filter narrows the comparison, and must match", () => {
    const project = shop()
      .write({ "other.cases.ts": casesFile("run: String, examples: { a: 1 }") })
      .commit();
    project.edit("price.ts", "12", "13");
    expect(project.assay("diff", "--filter", "other").status).toBe(0);
    expect(project.assay("diff", "--filter", "other", "--filter", "price").status).toBe(1);
    expect(project.assay("diff", "--filter", "nothing")).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/No case matches/),
    });
  });
});

describe("reach", () => {
  const RARE = `(n) => {\n if (n > 500) {\n return 1; }\n return n; }`;

  test("a changed line that never ran is named, and fails only --strict", () => {
    const project = changed(RARE, RARE.replace("return 1", "return 2").replace("return n", "return n + 0"));
    expect(project.json("diff")).toMatchObject({
      status: 0,
      version: 1,
      reach: { changed: 2, reached: 1, missed: [{ file: "f.ts", line: 3 }] },
    });
    const { status, stdout } = project.assay("diff", "--strict", "--html", "page.html");
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /^changed lines run: 1 of 2; never run: f.ts:3\nno difference in \d+ distinct .*, but 1 changed line never ran$/m,
    );
    expect(project.read("page.html")).toContain("never run: f.ts:3");
  });

  test("if no changed line ran, it could not tell", () => {
    expect(changed(RARE, RARE.replace("return 1", "return 2")).assay("diff")).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/could not tell.*\n.*assay diff --changed/),
    });
  });

  test("removed code must have run too", () => {
    const { reach } = changed(RARE, "(n) => {\n return n; }").json("diff");
    expect(reach.missed).toEqual([{ file: "f.ts", line: 3, side: "before" }]);
  });

  test("a constant has run only when something has used it", () => {
    const body = (fee) => `(n) => (n > 500 ? FEE : 0);\nconst FEE = ${fee}`;
    expect(changed(body(1), body(2)).json("diff").reach.missed).toEqual([{ file: "f.ts", line: 2 }]);
  });

  test("a changed file that no case loads is named", () => {
    const project = shop().write({
      "tax.js": "exports.rate = 1;",
      ".gitignore": "built",
      "built/a.js": "a()",
    });
    expect(project.json("diff", "--strict")).toMatchObject({
      status: 2,
      reach: { changed: 1, unloaded: ["tax.js"] },
    });
  });

  test("cases that call none of the code are exit 2", () => {
    const cases = casesFile(
      "run: () => typeof price, examples: { a: 1 }",
      `import { price } from "./price";`,
    );
    const project = new Repository({ "price.ts": PRICE, "price.cases.ts": cases }).edit(
      "price.ts",
      "12",
      "13",
    );
    expect(project.assay("diff")).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("none of the project's code"),
    });
  });

  test("the wording of the engine's errors is no difference, and the code's own is", () => {
    expect(changed("(a) => a.run()", "(b) => b.run()").assay("diff").status).toBe(0);
    const own = (name) => `() => { throw new TypeError("${name} is not a function"); }`;
    expect(changed(own("a"), own("b")).assay("diff").status).toBe(1);
  });

  test("a change that only another random seed shows is found", () => {
    const { differences } = changed(
      "() => Math.random() < 0.02",
      "() => Math.random() < 0.04",
      "examples: { a: 1 }",
    ).json("diff");
    expect(differences).toMatchObject([
      { before: "false\n", after: "true\n", randomSeed: expect.any(Number) },
    ]);
  });

  test("two revisions that lack cases use the working tree's", () => {
    const project = new Repository({ "price.ts": PRICE }).edit("price.ts", "> 20", "> 21").commit();
    project.write({ "price.cases.ts": priceCases() }).edit("price.ts", "> 21", "> 50");
    expect(inputsOf(project, "HEAD~1", "HEAD")).toEqual([{ kg: 21, zone: "home" }]);
  });
});

describe("honesty", () => {
  test("a long run shows progress on a terminal, and only there", async () => {
    const gate = new Workspace();
    const waiting = `(n) => { while (!require("fs").existsSync(${JSON.stringify(gate.path("open"))})); return n; }`;
    const project = changed(waiting, waiting);
    const running = project.startAtTerminal(["diff", "--runs", "1"], { TERM: "xterm" });
    await running.next(/\d s {2}f: input \d/);
    gate.write({ open: "" });
    expect(await running.ended).toBe(0);
    expect(project.assay("diff", "--runs", "1").stderr).toBe("");
  });

  test.each(["crypto.randomUUID()", "process.pid"])(
    "output that holds %s is unstable, not different",
    (noise) => {
      const project = changed(`() => ${noise}`, `() => ${noise}`, "examples: { one: 1 }");
      expect(project.json("diff")).toMatchObject({
        status: 1,
        differences: [],
        unstable: [{ side: "before" }],
      });
    },
  );

  test("it says when most inputs threw on both sides", () => {
    const body = `(n) => { if (n > 1) throw new Error("no"); return n; }`;
    expect(changed(body, body).assay("diff").output).toMatch(/f: most inputs threw on both sides/);
  });

  test.each([
    ["a loop", "(n) => { while (n >= 90); return n; }"],
    ["a loop after an await", "async (n) => { await 0; while (n === 90); return n; }"],
  ])("an input that hangs on one side only is a difference: %s", (_, after) => {
    // Each hang costs the whole limit, so there are few inputs, and a limit that a busy machine meets with ease.
    const project = changed(
      "(n) => n",
      after,
      "examples: { one: 1 }, inputs: (fc) => fc.integer({ min: 89, max: 91 })",
    );
    const { status, differences } = project.json("diff", "--runs", "20", "--timeout", "1");
    expect(status).toBe(1);
    expect(differences).toMatchObject([
      {
        id: "f",
        input: 90,
        before: "90\n",
        after: expect.stringMatching(/^crashed: it did not finish/),
        kind: { before: "text", after: "crashed" },
      },
    ]);
  });

  test("an input that is merely slow on one side is no difference", () => {
    // The wait is what is being tested: it outlasts the short limit, and not the full one.
    const slow =
      "async (n) => { if (n === 1) await new Promise((done) => setTimeout(done, 900)); return n; }";
    expect(changed("(n) => n", slow).assay("diff").status).toBe(0);
  });

  test("a search that hangs cut short is no pass", () => {
    // The one example takes no time at all, so only the generated inputs can meet the limit.
    const body = "(n) => (n > 1 ? new Promise(() => {}) : n)";
    const project = changed(
      body,
      body,
      "examples: { one: 1 }, inputs: (fc) => fc.integer({ min: 2, max: 99 })",
    );
    expect(project.assay("diff", "--timeout", "0.5")).toMatchObject({
      status: 2,
      stdout: expect.stringMatching(/the rest were not tried/),
    });
  });

  test("a case that crashes on both sides was not compared", () => {
    const { status, output } = changed("() => process.exit(1)", "() => process.exit(1)").assay("diff");
    expect([status, output]).toEqual([
      2,
      expect.stringMatching(/crashed f.one on both sides\n.*process.exit\(1\)/),
    ]);
  });

  test.each([
    [
      "an old side that won't load",
      () => changed("(n => ", "(n) => n"),
      /crashed f in HEAD\n {2}f.ts:1:\d+: /,
    ],
    [
      "a new side that won't load",
      () => changed("(n) => n", "(n => "),
      /crashed f in the working tree\n {2}f.ts:1:/,
    ],
    [
      "a generator that gives no JSON",
      () => shop("inputs: (fc) => fc.date()"),
      /generator failed: a generated input is an instance of Date/,
    ],
    ["a generator that is none", () => shop("inputs: () => 3"), /must return an arbitrary/],
    ["no cases", () => new Repository(), /No cases found/],
  ])("%s is exit 2, with the cause", (_, create, cause) => {
    expect(create().assay("diff")).toMatchObject({ status: 2, output: expect.stringMatching(cause) });
  });
});
