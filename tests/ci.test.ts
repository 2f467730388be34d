import { SaxesParser } from "saxes";
import { casesFile, Workspace } from "./workspace";

const examples = (count) =>
  JSON.stringify(Object.fromEntries(Array.from({ length: count }, (_, n) => [`n${n}`, n])));

test("shards are complete, disjoint and stable, and only a real orphan is one", () => {
  const project = new Workspace({
    "a.cases.ts": casesFile(`run: String, examples: ${examples(12)}`),
    "tt/config.a": "executable:node",
    "tt/testsuite.a": "T",
    "tt/T/options.a": "-p 1",
  }).pin();
  const shards = () => [1, 2, 3].map((index) => Object.entries(project.verdicts("--shard", `${index}/3`)));
  const before = shards();
  expect(before.map(({ length }) => length)).not.toContain(0);
  expect(before.flat().sort()).toEqual(Object.entries(project.verdicts()).sort());

  project.write({
    "0.cases.ts": casesFile(`run: String, examples: ${examples(5)}`),
    "a.gone.approved.txt": "",
  });
  const after = shards();
  after.forEach((shard, index) => expect(shard).toEqual(expect.arrayContaining(before[index])));
  expect(after.flat().filter(([, verdict]) => verdict === "orphaned")).toEqual([["a.gone", "orphaned"]]);
});

test.each(["0/2", "3/2", "1", "1/0", "a/b", "1/2/3"])("--shard %s is exit 2", (shard) => {
  expect(new Workspace().assay("check", "--shard", shard)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/--shard/),
  });
});

test("--junit is valid XML for any name and output", () => {
  const hostile = JSON.stringify(`]]><&"'\0\x1b\ufffe\uffff\ud800\n🎳`);
  const project = new Workspace({
    "a.cases.ts": casesFile(
      `run: (n) => (n ? ${hostile} : undefined), examples: { [${hostile}]: 1, crash: 0, same: 1 }`,
    ),
  });
  project.assay("check");
  project.assay("approve", "a.same");
  expect(project.assay("check", "--junit", "out/junit.xml").status).toBe(2);

  const [parser, tags] = [new SaxesParser(), []];
  parser.on("opentag", (tag) => tags.push(tag));
  parser.write(project.read("out/junit.xml")).close();
  expect(tags.map(({ name }) => name).join(" ")).toBe(
    "testsuites testsuite testcase failure testcase error testcase",
  );
  expect(tags[1].attributes).toMatchObject({ tests: "3", failures: "1", errors: "1" });
  expect(tags[2].attributes.name).toMatch(/^a\.\]\]><&"'.*🎳$/u);
});

test("an empty shard's JUnit file has a test case, which is skipped", () => {
  const project = new Workspace({ "a.cases.ts": casesFile(`run: String, examples: ${examples(1)}`) }).pin();
  for (const index of [1, 2]) project.assay("check", "--shard", `${index}/2`, "--junit", `${index}.xml`);
  const texts = ["1.xml", "2.xml"].map((file) => project.read(file));
  expect(texts.map((text) => text.match(/<testcase /g).length)).toEqual([1, 1]);
  expect(texts.filter((text) => text.includes("<skipped/>"))).toHaveLength(1);
});
