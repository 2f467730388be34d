import { casesFile, Workspace } from "./workspace";

const source = (suffix, names = "light: 1, lighter: 2") =>
  casesFile(`run: (n) => n + "${suffix}", examples: { ${names} }`);

function changedProject() {
  const project = new Workspace({ "a.cases.ts": source("old"), "b.cases.ts": source("old") }).pin();
  project.write({ "a.cases.ts": source("new"), "b.cases.ts": source("new") }).assay("check");
  return project;
}

test.each([
  ["a.light", ["a.light"]],
  ["a.light.received.txt", ["a.light"]],
  ["a.cases.ts", ["a.light", "a.lighter"]],
  ["lighter", ["a.lighter", "b.lighter"]],
  [".", ["a.light", "a.lighter", "b.light", "b.lighter"]],
])("the filter %s approves %j and nothing else", (filter, ids) => {
  const project = changedProject();
  expect(project.assay("approve", filter).status).toBe(0);
  const taken = Object.entries(project.snapshot(/approved/)).filter(([, text]) => text.endsWith("new"));
  expect(taken.map(([file]) => file)).toEqual(ids.map((id) => `${id}.approved.txt`));
  expect(project.files(/received/)).toHaveLength(4 - ids.length);
});

test.each([[[]], [["a.light", "nothing"]], [[""]]])("approve %j is exit 2 and changes nothing", (filters) => {
  const project = changedProject();
  const before = project.snapshot();
  expect(project.assay("approve", ...filters).status).toBe(2);
  expect(project.snapshot()).toEqual(before);
});

test("output that was broken and then mended is not approved", () => {
  const project = changedProject().write({
    "a.cases.ts": source("old"),
    "b.cases.ts": source("old", "light: 1"),
  });
  const before = project.snapshot(/approved/);
  project.assay("check");
  expect(project.assay("approve", "--all").stdout).toBe("Nothing awaits approval.\n");
  expect(project.snapshot(/approved/)).toEqual(before);
});

test("prune deletes only the orphans that its filter selects", () => {
  const project = changedProject().write({
    "a.cases.ts": source("new", "light: 1"),
    "b.cases.ts": source("new", "light: 1"),
    "unclaimed.x.approved.txt": "",
  });
  const others = project.snapshot(/^[bu]/);
  expect(project.json("approve", "--prune", "a.cases.ts")).toEqual({
    version: 1,
    status: 0,
    approved: ["a.light.approved.txt"],
    left: [],
    pruned: ["a.lighter.approved.txt"],
    scripts: [],
    spared: [],
    outdated: ["a.light.approved.txt"],
  });
  expect(project.snapshot(/^[bu]/)).toEqual(others);
  expect(project.json("approve", "--prune")).toEqual({
    version: 1,
    status: 0,
    approved: [],
    left: [],
    pruned: ["b.lighter.approved.txt"],
    scripts: [],
    spared: [],
    outdated: [],
  });
});

test("received files that the approvals package wrote are promoted too", () => {
  const project = new Workspace({ "test/rose.test.Rose_ages.received.txt": "\ufefftext\n" });
  expect(project.assay("approve", "Rose").status).toBe(0);
  expect(project.read("test/rose.test.Rose_ages.approved.txt")).toBe("\ufefftext\n");
});
