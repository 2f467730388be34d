import fs from "node:fs";
import path from "node:path";
import { ROOT, Workspace } from "./workspace";

const MAIN_SUITES = /[\\/](?:table|sheet|log|trace)\.[^\\/]*$/;

function copyOfEngines() {
  const project = new Workspace({ "all.test.ts": `require("golden-assay/jest").testCases(__dirname);` });
  const filter = (file) => !file.endsWith(".test.ts");
  fs.cpSync(path.join(ROOT, "src/engines"), project.path("src/engines"), { recursive: true, filter });
  fs.cpSync(path.join(ROOT, "approvals"), project.path("approvals"), {
    recursive: true,
    filter: (file) =>
      !/\.(cases\.ts|approved\.\w+|inputs\.json|test\.ts)$/.test(file) || MAIN_SUITES.test(file),
  });
  fs.symlinkSync(path.join(ROOT, "node_modules"), project.path("node_modules"), "junction");
  return project.pin();
}

test("one constant changed in each engine turns Jest and the command red, and approving turns both green", () => {
  const project = copyOfEngines()
    .edit("src/engines/gilded-rose/rules.ts", "MAX_QUALITY = ", "MAX_QUALITY = 1 + ")
    .edit("src/engines/bowling/rules.ts", "LAST_FRAME = ", "LAST_FRAME = 1 + ")
    .edit("src/engines/movement/geometry.ts", "ROUNDING_ERROR = ", "ROUNDING_ERROR = 1 + ")
    .edit("src/engines/saucer/rules.ts", "SAUCER_SPEED = ", "SAUCER_SPEED = 1 + ");

  const changed = Object.entries(project.verdicts()).flatMap(([id, verdict]) =>
    verdict === "same" ? [] : id,
  );
  const engines = new Set(changed.map((id) => id.split("/")[1]));
  expect([...engines]).toEqual(["bowling", "gilded-rose", "movement", "saucer"]);
  const failed = project.jest().tests.filter(({ status }) => status === "failed");
  expect(failed.map(({ title }) => title)).toEqual(changed);

  project.assay("approve", "--all");
  expect([project.assay("check").status, project.jest().status]).toEqual([0, 0]);
});
