// Installs and builds, each only if its inputs have changed. Contents decide, never clock times.
const { spawnSync } = require("node:child_process");
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");

const root = path.join(__dirname, "..");
const inRoot = (...parts) => path.join(root, ...parts);

function fingerprint(files) {
  const hash = createHash("sha256");
  for (const file of files) hash.update(`${file}\0`).update(fs.readFileSync(inRoot(file)));
  return hash.digest("hex");
}

function unlessCurrent(stamp, inputs, work) {
  const current = fingerprint(inputs);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === current) return;
  fs.rmSync(stamp, { force: true });
  work();
  fs.writeFileSync(stamp, current);
}

function run(command, parameters, options) {
  // All of it goes to stderr, so that `--json` output stays clean.
  const { status } = spawnSync(command, parameters, { cwd: root, stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) throw new Error(`Set-up failed: ${[command, ...parameters].join(" ")}`);
}

function install(npmHasInstalled) {
  unlessCurrent(inRoot("node_modules", ".installed"), ["package-lock.json"], () => {
    // npm is a batch file on Windows, which only a shell can start.
    if (!npmHasInstalled)
      run("npm ci --include=dev --ignore-scripts --no-audit --no-fund", [], { shell: true });
  });
}

function filesUnder(folder) {
  const entries = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [];
  return entries.filter((entry) => fs.statSync(path.join(folder, entry)).isFile()).sort();
}

/** File by file, so that a command running in another terminal never finds the folder empty. */
function replaceFiles(folder, replacement) {
  fs.cpSync(replacement, folder, { recursive: true, filter: (from, to) => !isSameFile(from, to) });
  for (const file of filesUnder(folder)) {
    if (!fs.existsSync(path.join(replacement, file))) fs.rmSync(path.join(folder, file), { force: true });
  }
}

function isSameFile(a, b) {
  return fs.statSync(a).isFile() && fs.existsSync(b) && fs.readFileSync(a).equals(fs.readFileSync(b));
}

function build() {
  const sources = filesUnder(inRoot("src"))
    .filter((file) => !file.endsWith(".test.ts"))
    .map((file) => path.join("src", file));
  const inputs = [
    ...sources,
    "package-lock.json",
    "tsconfig.json",
    "tsconfig.build.json",
    "scripts/set-up.js",
    "scripts/bundle-page.js",
    "scripts/bundle-reporters/index.js",
    "scripts/bundle-reporters/reporters.js",
    "scripts/bundle-reporters/shelljs.js",
  ];
  unlessCurrent(inRoot("dist", ".built"), inputs, () => {
    const draft = fs.mkdtempSync(inRoot("node_modules", ".build-"));
    try {
      // Types are lint's job: half-way through a refactor, the golden masters should still run.
      const flags = ["-p", "tsconfig.build.json", "--noCheck", "--outDir", draft];
      run(process.execPath, [require.resolve("typescript/bin/tsc"), ...flags]);
      require("./bundle-reporters")(path.join(draft, "vendor"));
      require("./bundle-page")(draft);
      fs.chmodSync(path.join(draft, "cli", "main.js"), 0o755);
      replaceFiles(inRoot("dist"), draft);
      // It has the mode of the draft, which only its owner may read.
      fs.chmodSync(inRoot("dist"), 0o755);
    } finally {
      fs.rmSync(draft, { recursive: true });
    }
  });
}

/** Also Jest's `globalSetup`, so that `npx jest` never drives a stale command. */
module.exports = function setUp() {
  try {
    install(process.argv.includes("--installed"));
    build();
  } catch (error) {
    console.error(error.message);
    process.exit(2);
  }
};

if (require.main === module) module.exports();
