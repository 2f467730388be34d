// The real approvals package, beside us.
import fs from "node:fs";
import path from "node:path";
import { ROOT, temporaryFolder, Workspace } from "./workspace";

/** Runs a script that has `verify`. The two empty files stop its download, and an empty home its settings. */
function withApprovals(project, script) {
  const home = temporaryFolder();
  project.write({
    ".approval_tests_temp/approve_all.py": "",
    ".approval_tests_temp/remove_abandoned_files.py": "",
    "script.js": `const { verify } = require(${JSON.stringify(require.resolve("approvals"))});\n${script}`,
  });
  return project.run(process.execPath, ["script.js"], { env: { HOME: home, USERPROFILE: home } });
}

const REPORTER = `require(${JSON.stringify(path.join(ROOT, "dist/runners/approvals.js"))}).assayReporter`;
const verifying = (text, name = "menu") =>
  `verify(__dirname, "${name}", ${JSON.stringify(text)}, { reporters: [${REPORTER}], failOnLineEndingDifferences: true });`;

test.each([
  ["gilded-rose", "table.published"],
  ["bowling", "sheet.mixed"],
  ["movement", "kata.example"],
  ["saucer", "trace.defaults"],
])("its verify passes the headline master of %s, and fails other text", (engine, name) => {
  const master = `${name}.approved.txt`;
  const project = new Workspace({ [master]: fs.readFileSync(path.join(ROOT, "approvals", engine, master)) });
  const { stdout } = project.assay("kata", engine);
  expect(withApprovals(project, verifying(stdout, name))).toMatchObject({ status: 0 });
  expect(withApprovals(project, verifying(`${stdout}more\n`, name)).status).toBe(1);
});

test("our reporter explains a failure, and leaves a file for review", () => {
  const project = new Workspace({ "menu.approved.txt": "tea 2\ncake 5\n" });
  expect(withApprovals(project, verifying("tea 3\ncake 5\n")).stderr).toMatch(
    /changed menu\n {2}1 of 2 lines changed[^]*- tea 2\n {2}\+ tea 3\n[^]*npx assay review/,
  );
  expect(project.assay("review").stdout).toMatch(/1 file awaits approval:\n {2}menu\n/);
  project.assay("approve", "menu");
  expect(withApprovals(project, verifying("tea 3\ncake 5\n")).status).toBe(0);
});

test("our reporter makes no empty approved file for a new master", () => {
  const project = new Workspace();
  expect(withApprovals(project, verifying("tea\n")).stderr).toMatch(/new menu\n {2}1 line added/);
  expect(project.files(/^menu/)).toEqual(["menu.received.txt"]);
});
