// Installs the working tree as a user would, outside the checkout, and uses all that it ships.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { gitUrl, tarball } = require("./origins");
const { checkCommand, checkFootprint, checkPractice, checkProject, install } = require("./user-project");
const { checkNodeTest, checkVitest } = require("./other-runners");
const { checkReadme } = require("./readme-examples");

const INSTALLATIONS = [
  { origin: tarball, jest: 30, typescript: "6.0" },
  { origin: gitUrl, jest: 29, typescript: "5" },
];
const STYLES = ["commonjs", "module"].flatMap((type) => ["js", "ts"].map((language) => ({ type, language })));

async function checkInstallation(scratch, { origin, jest, typescript }) {
  const folder = path.join(scratch, `jest ${jest}`);
  const name = `${origin.name}, Jest ${jest}, TypeScript ${typescript}`;
  const step = (what, work) =>
    work.then(
      () => console.log(`ok      ${name}: ${what}`),
      (error) => Promise.reject(new Error(`FAILED  ${name}: ${what}\n${error.message}`)),
    );

  const tools = ["jest", "@jest/globals", "@types/jest"].map((tool) => `${tool}@${jest}`);
  const ours = await origin(scratch);
  if (origin === tarball) await step("a production install", checkFootprint(`${folder} alone`, ours));
  const packages = [ours, ...tools, "@types/node@20", "ts-jest@29", `typescript@${typescript}`];
  await step("install", install(folder, packages));
  await step("the command", checkCommand(folder, jest));
  await step("the README's first examples", checkReadme(folder));
  for (const style of STYLES) await step(`${style.type} ${style.language}`, checkProject(folder, style));
  if (origin !== tarball) return;
  await step("an exercise", checkPractice(folder));
  await step("Vitest 4", checkVitest(`${folder} vitest`, ours));
  await step("node:test", checkNodeTest(`${folder} node`, ours));
}

async function main() {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "assay-package-")));
  const results = await Promise.allSettled(INSTALLATIONS.map((each) => checkInstallation(scratch, each)));
  const failures = results.filter(({ status }) => status === "rejected");
  if (failures.length === 0) return fs.rmSync(scratch, { recursive: true });
  for (const { reason } of failures) console.error(reason.message);
  console.error(`The projects are kept in ${scratch}`);
  process.exitCode = 1;
}

main();
