// Small real projects in temporary folders, and the real command to run in them.
import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { globSync } from "tinyglobby";
import { fitsResident, runResident } from "./resident";

export const ROOT = path.join(__dirname, "..");
export const MAIN = path.join(ROOT, "dist", "cli", "main.js");

const TS_JEST = {
  "\\.ts$": [require.resolve("ts-jest"), { tsconfig: { isolatedModules: true, module: "commonjs" } }],
};

const created = [];
afterAll(() => created.forEach((folder) => fs.rmSync(folder, { recursive: true, force: true })));

export function temporaryFolder() {
  // The space is there to catch whatever forgets to quote.
  created.push(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "assay test-"))));
  return created.at(-1);
}

/** The environment of a user at a shell: not under npm or Jest, and with no git settings. */
export function userEnvironment(extra = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|JEST_|GIT_|GITHUB_|TEXTTEST_|(FORCE|NO)_COLOR$|NODE_EXTRA_CA_CERTS$)/i.test(name),
  );
  return {
    ...Object.fromEntries(inherited),
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    ...extra,
  };
}

/** The source of a cases file with these fields. */
export function casesFile(fields, preamble = "") {
  return `import { cases } from "golden-assay";\n${preamble}\nexport default cases({ ${fields} });\n`;
}

export async function until(isMet, describe = () => "") {
  for (const deadline = Date.now() + 60_000; !isMet();) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting. ${describe()}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

export class Workspace {
  constructor(
    files = {},
    readonly root = temporaryFolder(),
  ) {
    this.write(files);
  }

  path(file = "") {
    return path.join(this.root, file);
  }

  write(files) {
    for (const [file, contents] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), contents);
    }
    return this;
  }

  edit(file, from, to) {
    if (!this.read(file).includes(from)) throw new Error(`${file} does not contain ${from}`);
    return this.write({ [file]: this.read(file).replace(from, () => to) });
  }

  read(file) {
    return fs.readFileSync(this.path(file), "utf8");
  }

  has(file) {
    return fs.existsSync(this.path(file));
  }

  remove(file) {
    fs.rmSync(this.path(file), { recursive: true });
  }

  /** The bytes of each file whose name matches, as Latin-1. */
  snapshot(pattern = /./) {
    const files = globSync("**", { cwd: this.root, dot: true, followSymbolicLinks: false });
    const chosen = files
      .filter((file) => pattern.test(file) && fs.lstatSync(this.path(file)).isFile())
      .sort();
    return Object.fromEntries(chosen.map((file) => [file, fs.readFileSync(this.path(file), "latin1")]));
  }

  files(pattern = /./) {
    return Object.keys(this.snapshot(pattern));
  }

  run(program, parameters, { env = {}, cwd = "", ...options } = {}) {
    const { status, stdout, stderr } = spawnSync(program, parameters, {
      cwd: this.path(cwd),
      env: userEnvironment(env),
      encoding: "utf8",
      maxBuffer: Infinity,
      timeout: 300_000,
      ...options,
    });
    return { status, stdout, stderr, output: stdout + stderr };
  }

  /** The last argument may be an object of options for `run`. */
  assay(...words) {
    const options = typeof words.at(-1) === "object" ? words.pop() : {};
    return fitsResident(words) && Object.keys(options).every((key) => key === "cwd")
      ? runResident(words, this.path(options.cwd), userEnvironment())
      : this.run(process.execPath, [MAIN, ...words], options);
  }

  /** As `assay`, but the test's own process goes on meanwhile, and so can serve requests. */
  async assayAside(...words) {
    const { env } = typeof words.at(-1) === "object" ? words.pop() : {};
    const running = this.start(words, env);
    let stdout = "";
    running.child.stdout.on("data", (chunk) => (stdout += chunk));
    return { status: await running.ended, stdout, output: running.output };
  }

  json(...words) {
    const { status, stdout, stderr } = this.assay(...words, "--json");
    if (stdout === "") throw new Error(`No JSON, but exit ${status}: ${stderr}`);
    return { status, ...JSON.parse(stdout) };
  }

  /** Most differences are found early, and the search would then only go on looking for more. */
  firstDifferences(mostRuns, ...words) {
    const early = this.json("diff", "--runs", "100", ...words);
    return early.status === 1 ? early : this.json("diff", "--runs", mostRuns, ...words);
  }

  verdicts(...words) {
    return Object.fromEntries(this.json("check", ...words).cases.map(({ id, verdict }) => [id, verdict]));
  }

  /** Approves whatever the cases give now. */
  pin() {
    const checked = this.assay("check");
    if (checked.status === 2) throw new Error(checked.output);
    this.assay("approve", "--all");
    return this;
  }

  /** Starts the command and does not wait for it. `next` waits for new output to match a pattern. */
  start(words, env = {}, nodeFlags = []) {
    const child = spawn(process.execPath, [...nodeFlags, MAIN, ...words], {
      cwd: this.root,
      env: userEnvironment(env),
    });
    let seen = 0;
    const running = {
      child,
      output: "",
      ended: new Promise((resolve) => child.on("close", resolve)),
      async next(pattern) {
        await until(
          () => pattern.test(running.output.slice(seen)),
          () => `${pattern}\n${running.output}`,
        );
        seen = running.output.length;
      },
    };
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => (running.output += chunk));
    return running;
  }

  startAtTerminal(words, env = {}) {
    return this.start(words, { NO_COLOR: "1", ...env }, [
      "--require",
      path.join(__dirname, "as-terminal.js"),
    ]);
  }

  copyEngine(name) {
    const filter = (file) => !file.endsWith(".test.ts");
    for (const folder of [name, "common"])
      fs.cpSync(path.join(ROOT, "src/engines", folder), this.path(folder), { recursive: true, filter });
    return this;
  }

  /** Adds the test that `init` and `pin` write where a project has Jest. */
  withJestTest() {
    return this.write({
      "approvals/approvals.test.js": `require("golden-assay/jest").testCases(__dirname);`,
    });
  }

  /** Runs this checkout's Jest on the workspace, against the built package. The last argument may add to its config. */
  jest(...words) {
    const config = {
      ...(typeof words.at(-1) === "object" ? words.pop() : {}),
      rootDir: this.root,
      // Jest loads each transformer whether or not a file needs it.
      transform:
        globSync("**/*.ts", { cwd: this.root, followSymbolicLinks: false }).length > 0 ? TS_JEST : {},
      moduleNameMapper: {
        "^golden-assay$": path.join(ROOT, "dist", "index.js"),
        "^golden-assay/jest$": path.join(ROOT, "dist", "runners", "jest", "index.js"),
      },
    };
    const jest = path.join(ROOT, "node_modules", "jest", "bin", "jest.js");
    const report = path.join(temporaryFolder(), "report.json");
    const ran = this.run(
      process.execPath,
      [jest, "-i", "--json", "--outputFile", report, "--config", JSON.stringify(config), ...words],
      {
        env: { TZ: "Asia/Tokyo" },
      },
    );
    const files = JSON.parse(fs.readFileSync(report, "utf8")).testResults;
    if (files.some((file) => file.assertionResults.length === 0)) throw new Error(ran.stderr);
    const tests = files.flatMap((file) => file.assertionResults);
    return { ...ran, tests };
  }

  /** Makes this checkout's package, and some of its own dependencies, the workspace's. */
  install(...names) {
    const links = [
      ["golden-assay", ROOT],
      ...names.map((name) => [name, path.join(ROOT, "node_modules", name)]),
    ];
    for (const [name, target] of links.filter(([name]) => !this.has(`node_modules/${name}`))) {
      fs.mkdirSync(path.dirname(this.path(`node_modules/${name}`)), { recursive: true });
      fs.symlinkSync(target, this.path(`node_modules/${name}`), "junction");
    }
    return this;
  }

  /** Gives its tests in the shape of Jest's report. */
  vitest(...words) {
    const [report, config] = ["report.json", "vitest.config.mjs"].map((name) =>
      path.join(temporaryFolder(), name),
    );
    // Vitest leaves an installed package to Node, and would not take a linked one for that.
    fs.writeFileSync(
      config,
      `export default { test: { server: { deps: { external: [/[\\\\/]dist[\\\\/]/] } } } };`,
    );
    const flags = ["run", "--root", this.root, "--config", config, "--reporter=json", "--outputFile", report];
    const ran = this.install("vitest", "@vitest/coverage-v8").run(
      process.execPath,
      [path.join(ROOT, "node_modules", "vitest", "vitest.mjs"), ...flags, ...words],
      { env: { TZ: "Asia/Tokyo" } },
    );
    const files = JSON.parse(fs.readFileSync(report, "utf8")).testResults;
    if (files.some((file) => file.assertionResults.length === 0)) throw new Error(JSON.stringify(files));
    return { ...ran, tests: files.flatMap((file) => file.assertionResults) };
  }

  /** Gives its tests in the shape of Jest's report. */
  nodeTest(...words) {
    const reporter = pathToFileURL(path.join(__dirname, "node-reporter.js")).href;
    const ran = this.install().run(process.execPath, ["--test", `--test-reporter=${reporter}`, ...words], {
      env: { TZ: "Asia/Tokyo" },
    });
    return { ...ran, ...JSON.parse(ran.stdout) };
  }
}

/** A process that has died and awaits its parent does not count. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return !fs.existsSync("/proc") || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** `test`, unless something that it needs is missing. Then its title says what, and CI fails it. */
export function testNeeding(what, isPresent) {
  if (isPresent || process.env.CI) return test;
  return (title, body) => test.skip(`${title} (skipped: it needs ${what})`, body);
}

/** For tests that need signals or shell scripts, which Windows lacks. */
export const onUnix = process.platform === "win32" ? test.skip : test;
