// The search beside release 0.2.0's, in turns. ONLY chooses packages, as in the other contests.
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { diff, refactorsOf } = require("./changes");
const { fetchPackage, HELD_OUT, median, TUNED } = require("./packages");
const { runPin } = require("./pin");
const { ROOT } = require("./project");

const RELEASE = "12e40bd";
const PACKAGES = Object.entries({ ...TUNED, ...HELD_OUT }).filter(([name]) =>
  new RegExp(process.env.ONLY ?? "").test(name),
);

/** The `dist` folders of that release and of today's code. */
function builds() {
  const folder = path.join(ROOT, "node_modules", ".cache", `bench-${RELEASE}`);
  if (!fs.existsSync(path.join(folder, "dist"))) {
    fs.rmSync(folder, { recursive: true, force: true });
    execFileSync("git", ["clone", "--quiet", ROOT, folder]);
    execFileSync("git", ["checkout", "--quiet", RELEASE], { cwd: folder });
    execFileSync(process.execPath, [path.join("scripts", "set-up.js")], { cwd: folder });
  }
  return [folder, ROOT].map((each) => path.join(each, "dist"));
}

const mainOf = (dist) => path.join(dist, "cli", "main.js");

/** Gives `measure` a way to fetch packages, and removes them afterwards. */
async function withPackages(measure) {
  const top = fs.mkdtempSync(path.join(os.tmpdir(), "assay-bench-"));
  try {
    return {
      results: [],
      targets: await measure((name) => fetchPackage(name, fs.mkdtempSync(path.join(top, "copy-")))),
    };
  } finally {
    fs.rmSync(top, { recursive: true });
  }
}

function printRow(label, cells) {
  console.log(`  ${label.padEnd(32)}${cells.map((cell) => cell.padStart(44)).join("")}`);
}

const rate = () =>
  withPackages((fetched) => {
    const ratios = PACKAGES.map(([name, module]) => {
      const cwd = fetched(name);
      const [old, now] = builds().map((dist) =>
        Number(execFileSync(process.execPath, [path.join(__dirname, "explore.js"), dist, module], { cwd })),
      );
      printRow(name, [`${old} scripts a second`, `${now} scripts a second`]);
      return old / now;
    });
    return [{ what: "0.2.0's rate / today's, median", value: median(ratios), atMost: 0.2 }];
  });

const pin = () =>
  withPackages(async (fetched) => {
    const pairs = [];
    for (const [name, module] of PACKAGES) {
      const [old, now] = builds().map(mainOf);
      pairs.push([
        await runPin(fetched(name), module, "60", old),
        await runPin(fetched(name), module, "12", now),
      ]);
      const cellOf = ({ branches, killed, mutants, seconds, mib }) =>
        `${branches.reached} branches, ${killed}/${mutants}, ${seconds.toFixed(0)} s, ${mib.toFixed(0)} MiB`;
      printRow(name, pairs.at(-1).map(cellOf));
    }
    const lost = (count) => median(pairs.map(([old, now]) => count(old) / count(now)));
    return [
      {
        what: "branches in 60 s then / in 12 s now, median",
        value: lost(({ branches }) => branches.reached),
        atMost: 1,
      },
      {
        what: "share of mutants killed, the same",
        value: lost(({ killed, mutants }) => killed / mutants),
        atMost: 1,
      },
      { what: "most memory, in MiB", value: Math.max(...pairs.map(([, now]) => now.mib)), atMost: 1024 },
    ];
  });

const refactors = () =>
  withPackages((fetched) => {
    const times = PACKAGES.flatMap(([name, module]) =>
      refactorsOf(name).map(([kind, refactor]) => {
        const [before, after] = [fetched(name), fetched(name)];
        const words = refactor(after, module) ?? [before];
        const pair = builds().map((dist) => diff(after, words, mainOf(dist)));
        printRow(
          `${name} ${kind}`,
          pair.map(
            ({ status, inputsDistinct, seconds }) =>
              `exit ${status}, ${inputsDistinct} inputs, ${seconds.toFixed(1)} s`,
          ),
        );
        return pair[1].seconds;
      }),
    );
    return [
      { what: "median seconds", value: median(times), atMost: 4 },
      { what: "longest, in seconds", value: Math.max(...times), atMost: 20 },
    ];
  });

module.exports = { "release-rate": rate, "release-pin": pin, "release-refactors": refactors };
