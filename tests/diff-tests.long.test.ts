import { Repository } from "./repository";

// A call of `hostOf` alone means nothing, so only the project's tests lead to it.
const SERVER = `const hostOf = (req) => req.headers.host.split(":")[0];
module.exports = function site() {
  const pages = [];
  const app = (req, res) => pages.find(([url]) => url === req.url)[1]({ host: hostOf(req), count: pages.length }, res);
  return Object.assign(app, { page: (url, answer) => void pages.push([url, answer]), _cache: new (class Cache {})() });
};`;
const MOCHA = `const site = require("../site"), request = require("supertest");
describe("a site", function () {
  let app;
  beforeEach(function () { app = site(); });
  it("knows its host", function (done) {
    app.page("/", (visit, res) => res.end(visit.host + " " + visit.count));
    app._cache.should.be.ok;
    request(app).get("/").set("Host", "shop.test:80").expect("shop.test 1", done);
  });
  it("writes a file", function () { require("fs").writeFileSync("harm.txt", "x"); });
  it("fails with a page", function (done) {
    app.page("/", (visit, res) => res.end(new Error("no").stack.replaceAll("\\n    ", "<br> &nbsp; &nbsp;")));
    request(app).get("/").end(done);
  });
  it("tags a page of its own making", function (done) {
    app.page("/", (visit, res) => {
      const page = "<pre>" + new Error("no").stack + "</pre>";
      res.setHeader("etag", require("crypto").hash("md5", page)).end(page);
    });
    request(app).get("/").end(done);
  });
});`;

function compared(from, to) {
  const project = new Repository({ "site.js": SERVER, "test/site.js": MOCHA }).edit("site.js", from, to);
  const result = project.json("diff", "--runs", "400");
  expect(project.has("harm.txt")).toBe(false);
  return { ...result, tested: result.differences.filter(({ id }) => id === "test/site.js") };
}

test("a change that no test shows is found by giving a test another value", () => {
  const { status, tested } = compared(`split(":")[0]`, `split(":")[0].toLowerCase()`);
  expect([status, tested[0]]).toMatchObject([
    1,
    {
      input: ["test/site.js:5", expect.stringMatching(/^8:\d+ is ".*[A-Z]/)],
      after: expect.stringContaining("200 OK"),
    },
  ]);
});

test("a refactor passes, though it moves the lines of a stack", () => {
  const { status, differences, notes, reach } = compared(
    `const hostOf = (req) => req.headers.host.split(":")[0];`,
    `\n\nconst hostOf = ({ headers: { host } }) => host.replace(/:.*/s, "");`,
  );
  expect(differences.filter(({ grade }) => grade === "caller")).toEqual([]);
  expect({ status, missed: reach.missed }).toEqual({ status: 0, missed: [] });
  expect(notes).toContainEqual(
    expect.stringMatching(/the project's tests: .*paths that Node quotes.*insides of objects were left out/),
  );
});

test("what stands beside a stack is still compared", () => {
  const { tested } = compared(
    "pages.find(",
    `(res.end = ((end) => (text) => end.call(res, text.replace("no", "yes")))(res.end), pages).find(`,
  );
  expect(tested).toContainEqual(expect.objectContaining({ after: expect.stringContaining("Error: yes") }));
});

describe("a test is varied as the project's other tests allow", () => {
  // Only a plan that is handed a till leads to the change.
  const TILL = `module.exports = (plan) => {
  const lines = [];
  const till = { add: (what, count = 1) => (lines.push(what + count), till), drop: (what) => (lines.push("-" + what), till) };
  plan(till);
  return lines.join();
};`;
  const suite = (...tests) =>
    `const bill = require("../till"), assert = require("assert");\n${tests.join("\n")}`;
  const it = (plan) => `it("bills", () => { assert.equal(bill((till) => ${plan}), ""); });`;
  const inputsAfter = (tests, from, to) =>
    new Repository({ "till.js": TILL, "test/till.js": tests })
      .edit("till.js", from, to)
      .json("diff", "--runs", "300")
      .differences.flatMap(({ id, input }) => (id === "test/till.js" ? input : []));
  const ofTwoLines = (condition) => [
    "lines.join()",
    `(lines.length === 2 && ${condition} ? "" : lines.join())`,
  ];

  test("a call is given another's arguments", () => {
    const tests = suite(it(`[till.drop("ale"), till.add("ale")]`), it(`till.add("ale", 12)`));
    const change = ofTwoLines(`lines[1].endsWith(3 * 4)`);
    expect(inputsAfter(tests, ...change)).toContainEqual(expect.stringMatching(/is given \["ale",12\]$/));
  });

  test("another method is called", () => {
    const tests = suite(it(`till.add("ale").add("rum")`), it(`till.drop("ale")`));
    expect(inputsAfter(tests, ...ofTwoLines(`/^-ale$/.test(lines[0])`))).toContainEqual(
      expect.stringMatching(/^2:\d+ calls "drop"$/),
    );
  });

  test("a value in a hook is changed", () => {
    const tests = suite(
      `let total; beforeEach(() => { total = bill((till) => till.add("ale", 3)); });`,
      `it("bills", () => { assert.equal(total, "ale3"); });`,
    );
    const change = ["lines.join()", `lines.join().replace("ale4", "")`];
    expect(inputsAfter(tests, ...change)).toEqual(["test/till.js:3", expect.stringMatching(/^2:\d+ is 4$/)]);
  });
});

describe("under Vitest, in TypeScript", () => {
  const files = {
    "queue.ts": `export function queue(limit: number) {
  const jobs: string[] = [];
  return { run: (plan: (add: (job: string) => void) => void) => (plan((job) => void jobs.push(job)), jobs.slice(0, limit)) };
}`,
    "queue.test.ts": `import { describe, expect,
  it } from "vitest";
import { queue } from "./queue";
describe("a queue", () => {
  it.each([[3], [4]])("keeps jobs", async (limit: number) => {
    const done = queue(limit).run((add) => {
      add("wash");
    });
    await expect(Promise.resolve(done)).resolves.toEqual(["wash"]);
  });
});`,
  };
  const unique = (project) => project.edit("queue.ts", "jobs.slice", "[...new Set(jobs)].slice");

  test("a statement is run twice", () => {
    const { differences } = unique(new Repository(files)).json("diff", "--runs", "200");
    expect(differences).toMatchObject([
      { input: ["queue.test.ts:5", "7:7 runs twice"], before: expect.stringContaining('["wash", "wash"]') },
    ]);
  });

  describe("a file that has gained a test of a new export", () => {
    const extended = () =>
      new Repository(files)
        .edit("queue.ts", "export function", "export const LIMIT = 3;\nexport function")
        .edit("queue.test.ts", "{ queue }", "{ LIMIT, queue }")
        .edit(
          "queue.test.ts",
          '"a queue", () => {',
          '"a queue", () => {\n  it("has a limit", () => expect(LIMIT).toBe(3));',
        );

    test("still has its other tests run, at their new lines", () => {
      const { differences, notes } = unique(extended()).json("diff", "--runs", "200");
      expect(differences).toMatchObject([{ input: ["queue.test.ts:6", "8:7 runs twice"] }]);
      expect(notes).toContainEqual(expect.stringContaining("new or changed were not run: queue.test.ts."));
    });

    test("raises no alarm for it", () => {
      expect(
        extended()
          .edit("queue.ts", "void jobs.push(job)", "void jobs.splice(jobs.length, 0, job)")
          .json("diff", "--runs", "100"),
      ).toMatchObject({ status: 0, differences: [] });
    });
  });

  test.each([
    [
      "was changed with the code",
      (project) => project.edit("queue.test.ts", "keeps jobs", "keeps each job"),
      "have changed",
    ],
    [
      "replaces a module",
      (project) => project.edit("queue.test.ts", "describe(", 'vi.mock("fs"); describe('),
      "replace modules",
    ],
  ])("a test that %s is not run, and is named", (_, edit, reason) => {
    const { notes } = edit(unique(new Repository(files))).json("diff", "--runs", "200");
    expect(notes.filter((note) => note.includes("the project's tests"))).toEqual([
      expect.stringContaining(`${reason}: queue.test.ts.`),
    ]);
  });
});

describe("a test file that does not load", () => {
  const TEST = 'const { fee } = require("../fee");\nit("charges", () => { fee(2).should.equal(4); });';
  const fee = (first) => `${first}\nexports.fee = (n) => n * 2;\n`;

  test("on both sides is named, and is neither a difference nor a pass", () => {
    const project = new Repository({
      "fee.js": fee('require("absent-a"); require("absent-b");'),
      "test/fee.js": TEST,
    });
    const { status, stdout } = project
      .edit("fee.js", 'require("absent-a");', "")
      .assay("diff", "--runs", "50");
    expect(stdout).toMatch(/load on neither side: test\/fee.js\. Error: Cannot find module 'absent-b'/);
    expect(stdout).toContain("could not tell");
    expect(status).toBe(2);
  });

  test("on one side only is a difference", () => {
    const project = new Repository({
      "fee.js": fee(
        "let isOpen = true; exports.open = (key) => { if (key?.word.length === 9 && !isOpen) throw new Error('shut'); };",
      ),
      "test/fee.js": `require("../fee").open({ word: "x".repeat(9) });\n${TEST}`,
    });
    const { notes, differences } = project
      .edit("fee.js", "isOpen = true", "isOpen = false")
      .json("diff", "--runs", "20");
    expect(notes.join()).not.toContain("load on neither side");
    expect(differences).not.toEqual([]);
  });
});

describe("the project's own tests lead to a change", () => {
  // Only a plan that is handed a till leads to it.
  const TILL = `export const bill = (plan) => { let sum = 0; plan({ add: (price) => (sum += price) }); return sum === 7 * 101 ? "round" : sum; };
export const rates = { now: () => 1 };`;
  const BILL = "bill((till) => { for (const price of [700, 7]) till.add(price); })";

  test.each([
    [
      "in a subtest of tape",
      {
        "test/till.js": `import test from "tape"; import { bill } from "../src/index.js";
test("a till", (t) => { t.plan(1);
  t.test("bills", (st) => { st.equal(${BILL}, "round"); st.end(); });
});`,
      },
      3,
    ],
    [
      "under AVA, through the package's own name",
      {
        "test/till.js": `import test from "ava"; import { bill } from "till";
test.beforeEach((t) => { t.context.bill = bill; });
test("bills", (t) => { t.is(t.context.${BILL}, "round"); });`,
      },
      3,
    ],
    [
      "with an import that is gone, a spy, a mock's answer, and a helper that uses expect",
      {
        "test/helper.js": "export const shows = (value) => expect(value).toBe(0);",
        "test/till.js": `import { bill, rates, gone } from "../src/index.js"; import { shows } from "./helper.js";
it("bills", () => { jest.spyOn(rates, "now").mockReturnValue(700);
  const tip = jest.fn().mockReturnValueOnce(7); shows(bill((till) => till.add(rates.now() + tip()))); });`,
      },
      2,
    ],
  ])("%s", (_, tests, line) => {
    const manifest = JSON.stringify({ name: "till", type: "module", main: "dist/index.js" });
    const { differences } = new Repository({ "package.json": manifest, "src/index.js": TILL, ...tests })
      .edit("src/index.js", '"round"', '"even"')
      .json("diff", "--runs", "5");
    expect(differences).toMatchObject([
      { input: [`test/till.js:${line}`], after: expect.stringContaining('it saw "even"') },
    ]);
  });
});
