// Pins real packages from their source alone, and has Jest count the branches.
const { spawn, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { fetchPackage, HELD_OUT, median, TUNED } = require("./packages");

const ROOT = path.join(__dirname, "..", "..");
const MAIN = path.join(ROOT, "dist", "cli", "main.js");
const SECONDS = process.env.SECONDS_EACH ?? "60";

/** The memory of a process and its children. Only Linux tells. */
function residentMib(id) {
  try {
    const children = fs.readFileSync(`/proc/${id}/task/${id}/children`, "utf8").split(" ").filter(Boolean);
    const own = Number(/VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${id}/status`, "utf8"))?.[1] ?? 0) / 1024;
    return children.reduce((sum, child) => sum + residentMib(child), own);
  } catch {
    return 0;
  }
}

async function runPin(project, module, seconds = SECONDS, main = MAIN) {
  const started = performance.now();
  const child = spawn(process.execPath, [main, "pin", module, "--json", "--seconds", seconds], {
    cwd: project,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let [output, mib] = ["", 0];
  child.stdout.on("data", (chunk) => (output += chunk));
  const poll = setInterval(() => (mib = Math.max(mib, residentMib(child.pid))), 100);
  await new Promise((resolve) => child.on("close", resolve));
  clearInterval(poll);
  return { ...JSON.parse(output), mib, seconds: (performance.now() - started) / 1000 };
}

/** Contained scripts run in a process of ours, where Jest cannot count. These packages have no effects to contain. */
function uncontained(project, work) {
  const folder = path.join(project, "approvals");
  const file = path.join(
    folder,
    fs.readdirSync(folder, { recursive: true }).find((name) => name.includes(".cases.")),
  );
  const text = fs.readFileSync(file, "utf8");
  fs.writeFileSync(
    file,
    text.replace("calls(subject)", "calls(subject, {})").replace("calls(subject, {", '$& effects: "real",'),
  );
  work();
  fs.writeFileSync(file, text);
}

/** Jest runs an ES module in its own process, where it can count, only once that is CommonJS. */
function runJest(project) {
  const transform = path.join(project, "..", "transform.js");
  const esbuild = JSON.stringify(require.resolve("esbuild"));
  fs.writeFileSync(
    transform,
    `exports.process = (code, sourcefile) => /^(import|export) /m.test(code) ? require(${esbuild}).transformSync(code, { format: "cjs", sourcefile, sourcemap: "inline" }) : { code };`,
  );
  fs.writeFileSync(
    path.join(project, "approvals", "approvals.test.js"),
    `require("golden-assay/jest").testCases(__dirname);`,
  );
  const config = {
    rootDir: project,
    testMatch: ["**/approvals/*.test.js"],
    transform: { "\\.js$": transform },
    transformIgnorePatterns: [ROOT],
    coveragePathIgnorePatterns: ["/node_modules/", "/approvals/", ROOT],
    coverageReporters: ["json-summary"],
    moduleNameMapper: {
      "^golden-assay$": path.join(ROOT, "dist", "index.js"),
      "^golden-assay/jest$": path.join(ROOT, "dist", "runners", "jest", "index.js"),
    },
  };
  const jest = (...flags) =>
    spawnSync(
      process.execPath,
      [require.resolve("jest/bin/jest"), "-i", ...flags, "--config", JSON.stringify(config)],
      { cwd: project, encoding: "utf8" },
    );
  const { status, stderr } = jest();
  uncontained(project, () => jest("--coverage"));
  if (status !== 0) console.error(stderr.slice(0, 1500));
  return {
    status,
    share: JSON.parse(fs.readFileSync(path.join(project, "coverage", "coverage-summary.json"), "utf8")).total
      .branches.pct,
  };
}

async function measure(name, module) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "assay-bench-"));
  try {
    const project = fetchPackage(name, folder);
    const pinned = await runPin(project, module);
    const received = pinned.files.filter((file) => file.includes(".received."));
    const lines = received.reduce(
      (sum, file) =>
        sum + fs.readFileSync(path.join(project, file), "utf8").split("\n").filter(Boolean).length,
      0,
    );
    const assay = (...words) => spawnSync(process.execPath, [MAIN, ...words], { cwd: project }).status;
    assay("approve", "--all");
    const jest = runJest(project);
    const isGreen = jest.status === 0 && assay("check") === 0;
    const cells = [
      `${jest.share}% of branches`,
      `${pinned.killed}/${pinned.mutants} killed`,
      `${pinned.seconds.toFixed(0)} s`,
      `${pinned.mib.toFixed(0)} MiB`,
      `${lines} lines`,
      isGreen ? "green" : "RED",
    ];
    console.log(
      `  ${name.padEnd(22)}${cells.map((cell, index) => cell.padStart(index < 2 ? 20 : 11)).join("")}`,
    );
    return { ...pinned, share: Number(jest.share) || 0, isGreen };
  } finally {
    if (!process.env.KEEP) fs.rmSync(folder, { recursive: true });
  }
}

async function pin() {
  const groups = {};
  for (const [label, packages] of Object.entries({ tuned: TUNED, "held out": HELD_OUT })) {
    for (const [name, module] of Object.entries(packages))
      if (new RegExp(process.env.ONLY ?? "").test(name))
        (groups[label] ??= []).push(await measure(name, module));
  }
  const all = Object.values(groups).flat();
  const targets = [
    ...Object.entries(groups).map(([label, results]) => ({
      what: `median % of branches missed, ${label}`,
      value: 100 - median(results.map(({ share }) => share)),
      atMost: 10,
    })),
    { what: "longest, in seconds", value: Math.max(...all.map(({ seconds }) => seconds)), atMost: 60 },
    { what: "most memory, in MiB", value: Math.max(...all.map(({ mib }) => mib)), atMost: 1024 },
    {
      what: "packages that are red under a runner",
      value: all.filter(({ isGreen }) => !isGreen).length,
      atMost: 0,
    },
  ];
  return { results: [], targets };
}

module.exports = { pin, runPin };
