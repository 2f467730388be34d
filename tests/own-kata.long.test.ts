import { Workspace } from "./workspace";

const FEE = `exports.fee = (kg) => {
  if (kg > 20) { return 12; } else { return 5; }
};`;
const KATA = `# Parcels

By a coach.

## Flatten it

One expression will do.

### Hints

- Both arms\x07 return.
- Use \`? :\`.

### Questions

1. Is it clearer?

## Heavy parcels (feature)

From 50 kg it costs 30.
`;
const BROUGHT = {
  "fee.cases.js": `module.exports = { run: require("./fee").fee, examples: { light: 20, heavy: 21 } };`,
  "fee.light.approved.txt": "5\n",
  "fee.heavy.approved.txt": "12\n",
};

function started(files, ...flags) {
  const coach = new Workspace(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`parcels/${name}`, text])),
  );
  const { status, output } = coach.assay("practice", "parcels", ...flags);
  return Object.assign(new Workspace({}, coach.path("parcels-practice")), { status, output });
}

test("a coach's steps are worked through, with hints, a way back and no advice to approve", () => {
  const learner = started({ "fee.js": FEE, "KATA.md": KATA, ".env": "KEY=made-up", ...BROUGHT });
  expect([learner.output, learner.has(".env"), learner.has("KATA.md")]).toEqual([
    expect.stringMatching(/Not copied.*: \.env\n[^]*Step 1 of 2: Flatten it/),
    false,
    false,
  ]);
  expect(learner.assay("practice", "hint").stdout).toContain("Hint 1 of 2: Both arms return.");

  learner.write({
    "fee.js": "exports.fee = (kg) => (kg >= 20 ? 12 : 5);",
    "all.test.js": `require("golden-assay/node").testCases(__dirname);`,
  });
  const said = [
    learner.assay("check", "--html", "report.html"),
    learner.assay("approve"),
    learner.assay("review"),
    learner.nodeTest("all.test.js"),
  ];
  for (const text of [
    ...said.map(({ output }) => output),
    learner.read("report.html").replace(/<script>[^]*/, ""),
  ]) {
    expect(text).toContain("practice back");
    expect(text).not.toMatch(/assay (?:approve |review)/);
  }
  expect(learner.assay("practice", "next").status).toBe(1);
  learner.assay("practice", "back");
  expect(learner.read("fee.js")).toBe(FEE);

  learner.write({ "fee.js": "exports.fee = (kg) => (kg > 20 ? 12 : 5);" });
  expect(learner.assay("practice", "next", "--runs", "30").stdout).toMatch(
    /Deepest nesting[^]*Is it clearer\?[^]*Step 2 of 2: Heavy parcels\n/,
  );
  expect(learner.assay("practice", "next").status).toBe(1);
  learner.edit("fee.js", "(kg > 20", "(kg >= 50 ? 30 : kg > 20");
  expect(learner.assay("practice", "next").stdout).toContain("The exercise is finished");
});

test("with no masters, pin finds some, and with --untested the learner must", () => {
  const learner = started({ "fee.js": FEE });
  expect([learner.status, learner.assay("check").status]).toEqual([0, 0]);
  expect(learner.edit("fee.js", "> 20", ">= 20").assay("check").status).toBe(1);

  const untested = started({ "fee.js": FEE, ...BROUGHT }, "--untested");
  expect(untested.assay("practice", "next")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("no cases yet"),
  });
  expect(untested.write(BROUGHT).assay("practice", "next", "--runs", "30").stdout).toContain("Step 2 of 2");
});

test("a difference that no caller would meet passes a step, and is named", () => {
  const loop = (body) => `exports.sum = (prices) => { let sum = 0; ${body} return sum; };`;
  const learner = started({
    "sum.js": loop("for (let i = 0; i < prices.length; i++) sum += prices[i] * 2;"),
  });
  learner.write({ "sum.js": loop("for (const price of prices) sum += price * 2;") });
  expect(learner.assay("practice", "next", "--runs", "600").stdout).toMatch(
    /is met[^]*no caller would meet them:\n.*sum\(/,
  );
});

test.each([
  [{ "fee.heavy.approved.txt": "13\n" }, "are not green"],
  [{ "KATA.md": "## One\n### Hnits\n" }, '"### Hnits" is neither Hints nor Questions'],
])("a kata that is not fit says why", (files, message) => {
  expect(started({ "fee.js": FEE, ...BROUGHT, ...files })).toMatchObject({
    status: 2,
    output: expect.stringContaining(message),
  });
});
