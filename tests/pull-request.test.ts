// What a reviewer is told, and what dashboards read. Each format is read back by its own rules.
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { Parser } from "commonmark";
import { Repository } from "./repository";
import { Workspace } from "./workspace";

const PRICE = `exports.price = (kg) => {
  if (kg < 0) throw new Error("no such weight");
  if (kg > 20) {
    return 12;
  }
  return 5;
};
exports.unused = () =>
  7;
`;
const CASES = `module.exports = { run: require("./price").price, examples: { light: 1, heavy: 30 } };`;
const shop = () => new Repository({ "price.js": PRICE, "price.cases.js": CASES }).pin();

/** Reads a log as GitHub's runner does. */
function commandsIn(log) {
  const unescaped = (text) => text.replace(/%(?:0D|0A|3A|2C|25)/g, decodeURIComponent);
  let resume;
  return log.split("\n").flatMap((line) => {
    const [, name, properties = "", data = ""] =
      /^\s*::([^ :]+)(?: (.*?))?::(.*)/.exec(line) ?? /##\[(\w+)/.exec(line) ?? [];
    const wasStopped = resume !== undefined;
    resume = wasStopped
      ? name === resume
        ? undefined
        : resume
      : name === "stop-commands"
        ? data
        : undefined;
    if (name === undefined || wasStopped || resume) return [];
    const pairs = properties.split(",").map((pair) => pair.split(/=(.*)/s, 2).map(unescaped));
    return { name, ...Object.fromEntries(pairs), message: unescaped(data) };
  });
}

function underActions(project, ...words) {
  const summary = new Workspace({ "summary.md": "An earlier command's." });
  const env = {
    GITHUB_ACTIONS: "true",
    GITHUB_WORKSPACE: project.path(".."),
    GITHUB_STEP_SUMMARY: summary.path("summary.md"),
  };
  const ran = project.assay(...words, { env });
  return { ...ran, commands: commandsIn(ran.output), summary: summary.read("summary.md") };
}

const inFolder = (name) => expect.stringMatching(new RegExp(`^assay test-\\w+/${name}$`));

describe("under GitHub Actions", () => {
  test("check marks the approved line, or where the code threw, and adds to the job's summary", () => {
    const { status, commands, summary } = underActions(
      shop().edit("price.js", "12", "13").edit("price.js", "< 0", "< 2"),
      "check",
    );
    expect([status, commands]).toMatchObject([
      1,
      [
        { name: "error", title: "changed price.light", file: inFolder("price.js"), line: "2" },
        {
          name: "error",
          file: inFolder("price.heavy.approved.txt"),
          line: "1",
          message: expect.stringContaining("- 12\n+ 13"),
        },
      ],
    ]);
    expect(summary).toMatch(/^An earlier command's.\n<!-- assay -->\n### assay check: 2 cases: 2 changed/);
  });

  test("diff marks the line to blame and the lines that never ran, and its JSON stays pure", () => {
    const project = shop().edit("price.js", "12", "13").edit("price.js", "7", "8");
    const { stdout, commands } = underActions(project, "diff", "--runs", "0", "--json");
    expect(JSON.parse(stdout).differences).toHaveLength(1);
    expect(commands).toMatchObject([
      { name: "error", file: inFolder("price.js"), line: "4" },
      { name: "warning", title: "never run price.js:9", line: "9", endLine: "9" },
    ]);
  });

  test("strength marks holes and unreached code", () => {
    const { commands } = underActions(shop(), "strength", "--runs", "100");
    expect(commands).toContainEqual(
      expect.objectContaining({ name: "error", line: "3", message: expect.stringContaining("kg >= 20") }),
    );
    expect(commands).toContainEqual(expect.objectContaining({ name: "warning", line: "9" }));
  });

  test("a run that gives no result says so", () => {
    const { commands, summary } = underActions(shop(), "check", "nosuch");
    expect(commands).toMatchObject([{ name: "error", message: expect.stringContaining("No case matches") }]);
    expect(summary).toContain("this run gave no result");
  });
});

describe("users' text", () => {
  const NAME = "`a`,b: 5%0A ##[error] <img src=x> @all";
  const TEXT = "::warning::mine\n````\n# [link](x) <b>\n";
  const hostile = () =>
    new Workspace({
      "a.cases.js": `module.exports = { run: (text) => text + 1, examples: ${JSON.stringify({ [NAME]: TEXT })} };`,
    })
      .pin()
      .edit("a.cases.js", "text + 1", 'text.replace("````", "`````")');

  test.each([[[]], [["--json"]]])("is no command in a log %j", (flags) => {
    const { commands, stdout } = underActions(hostile(), "check", ...flags);
    expect(commands).toMatchObject([{ name: "error", title: `changed a.${NAME}` }]);
    if (flags.length > 0) expect(JSON.parse(stdout).cases[0].id).toBe(`a.${NAME}`);
  });

  test("is only code in Markdown", () => {
    const project = hostile();
    project.assay("check", "--markdown", "out/summary.md");
    const [walker, nodes] = [new Parser().parse(project.read("out/summary.md")).walker(), []];
    for (let step; (step = walker.next());)
      if (step.node.literal !== null) nodes.push([step.node.type, step.node.literal]);
    expect(nodes).toEqual([
      ["html_block", "<!-- assay -->"],
      ["text", "assay check: 1 case: 1 changed"],
      ["text", "changed"],
      ["text", " "],
      ["code", `a.${NAME}`],
      ["code_block", expect.stringContaining("+ `````\n  # [link](x) <b>")],
      ["code_block", expect.stringContaining("assay approve")],
    ]);
  });
});

test("a summary fits in a comment, and says what it left out", () => {
  const examples = JSON.stringify(Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`n${n}`, n])));
  const project = new Workspace({
    "a.cases.js": `module.exports = { run: () => "🎳x".repeat(90).concat("\\n").repeat(50), examples: ${examples} };`,
  });
  project.assay("check", "--markdown", "s.md");
  expect(project.read("s.md").length).toBeLessThan(65_536);
  expect(project.read("s.md")).toMatch(/… and \d+ more, which/);
});

test.each(["--markdown", "--lcov"])("%s replaces only a report", (flag) => {
  const project = shop().write({ "notes.md": "# Mine" });
  expect([project.assay("check", flag, "notes.md").status, project.read("notes.md")]).toEqual([2, "# Mine"]);
  for (let run = 0; run < 2; run++) expect(project.assay("check", flag, "report").status).toBe(0);
});

test("the mutation report fits its schema, and each place holds what was mutated", () => {
  const project = shop();
  const { mutants, killed } = project.json("strength", "--runs", "100", "--mutation-report", "m.json");
  const report = JSON.parse(project.read("m.json"));
  const ajv = addFormats(new Ajv());
  ajv.validate(
    require("../node_modules/mutation-testing-report-schema/dist/src/mutation-testing-report-schema.json"),
    report,
  );
  expect(ajv.errors).toBeNull();
  const all = report.files["price.js"].mutants;
  expect([all.length, all.filter(({ status }) => status === "Killed").length]).toEqual([mutants, killed]);
  expect(all.find(({ replacement }) => replacement === "kg >= 20")).toMatchObject({
    status: "Survived",
    location: { start: { line: 3, column: 7 }, end: { line: 3, column: 14 } },
  });
  expect(all.findLast(({ location }) => location.start.line === 9).status).toBe("NoCoverage");
});

test("lcov has each line and branch, from check and from pin", () => {
  const project = shop();
  project.assay("check", "--lcov", "lcov.info");
  expect(project.read("lcov.info").split("\n").join(" ")).toBe(
    "TN: SF:price.js BRDA:2,0,0,1 BRDA:2,0,1,0 BRDA:3,0,0,1 BRDA:3,0,1,1 BRF:4 BRH:3 " +
      "DA:1,1 DA:2,1 DA:3,1 DA:4,1 DA:6,1 DA:8,1 DA:9,0 LF:7 LH:6 end_of_record ",
  );
  project.assay("pin", "price.js", "--runs", "100", "--lcov", "lcov.info");
  expect(project.read("lcov.info")).toMatch(/BRH:4\n[^]*DA:9,1\nLF:7\nLH:7\n/);
});

test("lcov leaves out a file that holds a secret, and says so", () => {
  const project = new Repository({
    ".gitignore": "config.js",
    "config.js": `exports.apiKey = "made-up-0123456789-abcdefghij";`,
    "price.js": `require("./config");\n${PRICE}`,
    "price.cases.js": CASES,
  });
  expect(project.assay("check", "--lcov", "lcov.info").stderr).toMatch(/hold secrets.*: config\.js/);
  expect(project.read("lcov.info").match(/^SF:.*/gm)).toEqual(["SF:price.js"]);
});
