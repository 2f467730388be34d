// Runs `assay diff`, with no cases, on real changes and on true refactors of real packages.
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const esbuild = require("esbuild");
const { fetchPackage, HELD_OUT, median, TUNED } = require("./packages");
const PAIRS = require("./release-pairs");

const MAIN = path.join(__dirname, "..", "..", "dist", "cli", "main.js");
const WITH_REQUIRE =
  'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';
const isChosen = (label) => new RegExp(process.env.ONLY ?? "").test(label);

function transformEach(project, options) {
  for (const name of fs.readdirSync(project, { recursive: true })) {
    const file = path.join(project, name);
    if (!/\.js$/.test(name) || /\.min\.js$/.test(name) || !fs.statSync(file).isFile()) continue;
    fs.writeFileSync(file, esbuild.transformSync(fs.readFileSync(file, "utf8"), options).code);
  }
}

/** Each changes a copy of a package in place. */
const REFACTORS = {
  minified: (project) => transformEach(project, { minify: true }),
  renamed: (project) => transformEach(project, { minifyIdentifiers: true }),
  converted(project, module) {
    const [settingsFile, file] = ["package.json", module].map((name) => path.join(project, name));
    const settings = JSON.parse(fs.readFileSync(settingsFile, "utf8"));
    const format = settings.type === "module" ? "cjs" : "esm";
    const extension = format === "esm" ? "mjs" : "cjs";
    // The other files stay as they are, so the entry alone gets the new format.
    const outfile = file.replace(/js$/, extension);
    esbuild.buildSync({
      entryPoints: [file],
      outfile,
      bundle: true,
      format,
      platform: "node",
      banner: { js: format === "esm" ? WITH_REQUIRE : "" },
    });
    return [module, path.relative(project, outfile)];
  },
};

/** Each package gets two of the three. */
function refactorsOf(name) {
  const place = Object.keys({ ...TUNED, ...HELD_OUT }).indexOf(name);
  return Object.entries(REFACTORS).filter((_, at) => at !== place % 3);
}

function diff(cwd, words, main = MAIN) {
  const started = performance.now();
  const { stdout, stderr, status } = spawnSync(process.execPath, [main, "diff", ...words, "--json"], {
    cwd,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (stdout === "") throw new Error(stderr);
  return { ...JSON.parse(stdout), status, seconds: (performance.now() - started) / 1000 };
}

function report(label, verdict, result) {
  const { reach, seconds, inputsDistinct } = result;
  const cells = [
    verdict,
    `${reach.reached}/${reach.changed} lines`,
    `${inputsDistinct} inputs`,
    `${seconds.toFixed(1)} s`,
  ];
  console.log(`  ${label.padEnd(38)}${cells.map((cell) => cell.padStart(17)).join("")}`);
  if (process.env.SHOW)
    for (const { id, before, after } of result.differences.slice(0, 2)) console.log(id, before, after);
  return { ...result, verdict };
}

function witnessed(project, witness) {
  const program = `let result; try { result = (${witness})(require(${JSON.stringify(project)})); } catch (error) { result = error.message; } console.dir(result, { depth: 9 });`;
  return execFileSync(process.execPath, ["-e", program], { encoding: "utf8" });
}

async function changes() {
  const top = fs.mkdtempSync(path.join(os.tmpdir(), "assay-bench-"));
  const fetched = (name) => fetchPackage(name, fs.mkdtempSync(path.join(top, "copy-")));
  try {
    const compare = (pairs, group) =>
      pairs
        .filter(([name, old]) => isChosen(`${name} ${old} change ${group}`))
        .map(([name, old, now, witness]) => {
          const [before, after] = [old, now].map((version) => fetched(`${name}@${version}`));
          if (witnessed(before, witness) === witnessed(after, witness))
            throw new Error(`The witness of ${name} ${now} shows no change.`);
          const result = diff(after, [before]);
          return report(
            `${name} ${old} to ${now}`,
            result.status === 1 ? "found" : result.differences.length > 0 ? "ONLY ODD" : "MISSED",
            result,
          );
        });
    const groups = { tuned: compare(PAIRS.TUNED, "tuned"), "held out": compare(PAIRS.HELD_OUT, "held out") };
    const refactors = Object.entries({ ...TUNED, ...HELD_OUT }).flatMap(([name, module]) =>
      refactorsOf(name)
        .filter(([kind]) => isChosen(`${name} ${kind} refactor`))
        .map(([kind, refactor]) => {
          const [before, after] = [fetched(name), fetched(name)];
          const result = diff(after, refactor(after, module) ?? [before]);
          return report(`${name} ${kind}`, ["same", "FALSE ALARM", "NOT COMPARED"][result.status], result);
        }),
    );
    const count = (results, verdict) => results.filter((each) => each.verdict !== verdict).length;
    const targets = [
      ...Object.entries(groups).map(([group, real]) => ({
        what: `% of ${real.length} changes missed, ${group}`,
        value: (100 * count(real, "found")) / real.length,
        atMost: 15,
      })),
      { what: `of ${refactors.length} refactors, not passed`, value: count(refactors, "same"), atMost: 0 },
      {
        what: "median seconds",
        value: median([...Object.values(groups).flat(), ...refactors].map(({ seconds }) => seconds)),
        atMost: 10,
      },
    ];
    return { results: [], targets };
  } finally {
    if (!process.env.KEEP) fs.rmSync(top, { recursive: true });
  }
}

module.exports = { changes, diff, refactorsOf };
