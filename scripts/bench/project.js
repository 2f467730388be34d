// The throwaway projects that the contests are held in.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const ROOT = path.join(__dirname, "..", "..");
const ASSAY = path.join(ROOT, "dist", "cli", "main.js");
const JEST = path.join(ROOT, "node_modules", "jest", "bin", "jest.js");

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "assay-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

/** Jest as fast as ts-jest goes: no type checks, and a config that needs no compiling. */
const TUNED_JEST = {
  "package.json": "{}",
  "tsconfig.json": JSON.stringify({
    compilerOptions: { target: "es2023", module: "node16", isolatedModules: true },
  }),
  "jest.config.js": `module.exports = ${JSON.stringify({
    transform: { "\\.ts$": "ts-jest" },
    cacheDirectory: path.join(scratch, "jest-cache"),
    watchman: false,
  })};`,
};

class Project {
  edits = 0;

  constructor(files) {
    this.root = fs.mkdtempSync(path.join(scratch, "project-"));
    this.write({ ...TUNED_JEST, ".gitignore": "node_modules\n", ...files });
    for (const name of fs.readdirSync(path.join(ROOT, "node_modules")))
      this.link(name, path.join(ROOT, "node_modules", name));
    // Copied, as an install would: Jest takes what lies outside node_modules for the project's own code.
    const installed = this.path("node_modules/golden-assay");
    for (const entry of ["package.json", "dist"])
      fs.cpSync(path.join(ROOT, entry), path.join(installed, entry), { recursive: true });
  }

  path(file) {
    return path.join(this.root, file);
  }

  link(name, target) {
    fs.mkdirSync(this.path("node_modules"), { recursive: true });
    fs.symlinkSync(target, this.path(`node_modules/${name}`), "junction");
  }

  write(files) {
    for (const [file, contents] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), contents);
    }
    return this;
  }

  /** Changes a file's text and not its behaviour, so that no cache can answer for it. */
  touch(file) {
    fs.appendFileSync(this.path(file), `// edit ${++this.edits}\n`);
  }

  run(program, ...words) {
    return spawnSync(program, words, { cwd: this.root, encoding: "utf8", maxBuffer: Infinity });
  }

  pin() {
    this.run(process.execPath, ASSAY, "check");
    this.run(process.execPath, ASSAY, "approve", "--all");
    return this;
  }

  commit() {
    this.run("git", "init");
    this.run("git", "add", "-A");
    this.run("git", "-c", "user.name=Bench", "-c", "user.email=bench@example.com", "commit", "-m", "Start");
    return this;
  }
}

module.exports = { ASSAY, JEST, ROOT, Project };
