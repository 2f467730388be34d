import fs from "node:fs";
import path from "node:path";
import { globSync } from "tinyglobby";
import type { Exercise, Files, Step } from "../../practice/exercise";
import { protectMasters } from "../init/protect-masters";
import type { Progress } from "./progress";
import { withOneExample } from "./without-examples";

const OWN_ROOT = path.join(__dirname, "..", "..", "..");
const TEMPLATES = path.join(OWN_ROOT, "src", "practice");
const TARBALL = "vendor/golden-assay.tgz";
const TOOLS = ["@types/jest", "@types/node", "jest", "ts-jest", "typescript"];

interface Manifest {
  readonly files: readonly string[];
  readonly devDependencies: Readonly<Record<string, string>>;
}

export function scaffold({ root, kata, untested, exercise }: Progress): void {
  copyTemplate(exercise, root, untested ? /\.(?:received|approved)\./ : undefined);
  const casesFile = path.join(root, exercise.casesFile ?? "");
  if (untested)
    fs.writeFileSync(
      casesFile,
      withOneExample(fs.readFileSync(casesFile, "utf8"), exercise.firstExample ?? ""),
    );
  addFiles(root, { ...settingsFor(kata, ownManifest()), "README.md": readmeOf(exercise) });
  protectMasters(root, ["*.approved.*"]);
  packSelf(path.join(root, TARBALL));
}

export function copyTemplate({ template = "" }: Exercise, root: string, leftOut = /\.received\./): void {
  const filter = (file: string): boolean => !leftOut.test(path.basename(file));
  fs.cpSync(path.join(TEMPLATES, template), root, { recursive: true, filter });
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

export function addFiles(root: string, files: Files): void {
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

function settingsFor(kata: string, { devDependencies }: Manifest): Record<string, string> {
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
    }),
    "tsconfig.json": json({ compilerOptions }),
    "jest.config.js": `module.exports = { transform: { "\\\\.ts$": "ts-jest" } };\n`,
    "approvals/approvals.test.ts": `import { testCases } from "golden-assay/jest";\n\ntestCases(__dirname);\n`,
    ".gitignore": "node_modules/\ncoverage/\n",
  };
}

function readmeOf({ title, introduction }: Exercise): string {
  return `# ${title}\n\n${introduction.trim()}\n\n${howToWork()}`;
}

/** What it says of `src/`, of the one cases file and of npm holds only for our own katas. */
export function howToWork(scope?: "for any code"): string {
  const text = fs.readFileSync(path.join(TEMPLATES, "common", "start", "how-to-work.md"), "utf8");
  return scope ? text.slice(0, text.lastIndexOf("|") + 2).replace(/ The code is in .*/, "") : text;
}
