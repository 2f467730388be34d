import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import type { Exercise, Step } from "../../practice/exercise";
import { protectMasters } from "../init/protect-masters";
import type { Progress } from "./progress";

const OWN_ROOT = path.join(__dirname, "..", "..", "..");
const TARBALL = "vendor/golden-assay.tgz";
const TOOLS = ["@types/jest", "@types/node", "jest", "ts-jest", "typescript"];

interface Manifest {
  readonly files: readonly string[];

  readonly overrides: object;
  readonly devDependencies: Readonly<Record<string, string>>;
}

export function scaffold({ root, kata, exercise }: Progress): void {
  const filter = (file: string): boolean => !file.includes(".received.");
  fs.cpSync(path.join(OWN_ROOT, "src", "practice", exercise.template), root, { recursive: true, filter });
  addFiles(root, { ...settingsFor(kata, ownManifest()), "README.md": readmeOf(exercise) });
  protectMasters(root, ["*.approved.*"]);
  packSelf(path.join(root, TARBALL));
}

/** The brief is replaced. Any other file that is already there is the learner's. */
export function beginStep(
  root: string,
  { title, brief, files = {} }: Pick<Step, "title" | "brief" | "files">,
): void {
  fs.writeFileSync(path.join(root, "STEP.md"), `# ${title}\n\n${brief.trim()}\n`);
  addFiles(root, files);
}

function ownManifest(): Manifest {
  return require("../../../package.json") as Manifest;
}

function addFiles(root: string, files: Readonly<Record<string, string>>): void {
  for (const [name, contents] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (!fs.existsSync(file)) fs.writeFileSync(file, contents);
  }
}

/** We are on no registry, so the project carries a copy of us for `npm install`. */
function packSelf(file: string): void {
  const { create } = require("tar") as typeof import("tar");
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const entries = globSync(["package.json", "LICENSE", ...ownManifest().files], { cwd: OWN_ROOT }).sort();
  create(
    { file, cwd: OWN_ROOT, prefix: "package", gzip: true, portable: true, noMtime: true, sync: true },
    entries,
  );
}

function settingsFor(kata: string, { devDependencies, overrides }: Manifest): Record<string, string> {
  const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;
  const tools = Object.fromEntries(TOOLS.map((name) => [name, devDependencies[name]]));
  const compilerOptions = {
    target: "es2023",
    module: "node16",
    strict: true,
    isolatedModules: true,
    skipLibCheck: true,
    types: ["jest", "node"],
  };
  return {
    "package.json": json({
      name: `${kata}-practice`,
      private: true,
      scripts: { test: "jest" },
      devDependencies: { ...tools, "golden-assay": `file:${TARBALL}` },
      overrides,
    }),
    "tsconfig.json": json({ compilerOptions }),
    "jest.config.js": `module.exports = { transform: { "\\\\.ts$": "ts-jest" } };\n`,
    "approvals/approvals.test.ts": `import { testCases } from "golden-assay/jest";\n\ntestCases(__dirname);\n`,
    ".gitignore": "node_modules/\ncoverage/\n",
  };
}

function readmeOf({ title, introduction }: Exercise): string {
  return `# ${title}

${introduction.trim()}

## How to work

[STEP.md](STEP.md) says what to do now. The code is in \`src/\`, and its golden masters are in \`approvals/\`.

- \`assay check --watch\` compares the output with the golden masters on every save.
- \`assay diff\` hunts for an input on which behaviour has changed since the last commit.
- \`assay review\` steps through changed output, for when you meant to change it.
- \`assay practice next\` checks that the step is met, commits, and shows the next.

The cases file in \`approvals/\` calls your code. If you rename or reshape what it calls, change the call there too, but
keep the file's name, its inputs and what it prints. Commit whenever you are green: \`git restore .\` takes you back there.

If you have no \`assay\` command, run \`npm install\` and write \`npx assay\`. After that, \`npm test\` runs Jest.
`;
}
