// Tries `pin` and `diff` on one subject's slips and refactors, as a user would.
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { applyChange, layOut } = require("./lay-out");

const MAIN = path.join(__dirname, "..", "..", "..", "dist", "cli", "main.js");
const AUTHOR = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgsign=false"];
const MAX_SECONDS = 300;

function assay(cwd, ...words) {
  const options = { cwd, encoding: "utf8", maxBuffer: Infinity, timeout: MAX_SECONDS * 1000 };
  const { status, error, stdout, stderr } = spawnSync(process.execPath, [MAIN, ...words], options);
  if (process.env.SHOW) console.log(`$ assay ${words.join(" ")}\n${stdout}${stderr}`);
  return error ? "timed out" : status;
}

/** Gives a new copy of the subject to `use`, and removes it afterwards. */
function inCopy(subject, use) {
  const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "assay-net-")));
  try {
    const project = path.join(top, "project");
    layOut(project, subject);
    return use(project);
  } finally {
    if (!process.env.KEEP) fs.rmSync(top, { recursive: true });
  }
}

/** Each verdict is "red" or "green", or else says why there is none. That counts against a slip and a refactor alike. */
const TOOLS = {
  pin(subject, changes, budget) {
    const kept = fs.mkdtempSync(path.join(os.tmpdir(), "assay-net-"));
    const masters = path.join(kept, "approvals");
    const isPinned = inCopy(subject, (project) => {
      const mocks = (subject.mocks ?? []).flatMap((mock) => ["--mock", mock]);
      const modules = subject.modules ?? [path.relative(project, require.resolve(project))];
      // One module that lacks a mocked import must not keep the others from being pinned.
      for (const module of modules) assay(project, "pin", module, ...budget.pin, ...mocks);
      assay(project, "approve", "--all");
      if (assay(project, "check") !== 0) return false;
      fs.cpSync(path.join(project, "approvals"), masters, { recursive: true });
      return true;
    });
    const verdicts = changes.map((change) =>
      !isPinned
        ? "nothing pinned"
        : inCopy(subject, (project) => {
            applyChange(project, change);
            applyChange(project, { folder: kept });
            const status = assay(project, "check");
            return ["green", "red", "red"][status] ?? status;
          }),
    );
    fs.rmSync(kept, { recursive: true });
    return verdicts;
  },

  diff: (subject, changes, budget) =>
    changes.map((change) =>
      inCopy(subject, (project) => {
        for (const words of [
          ["init", "-q"],
          ["add", "."],
          ["commit", "-qm", "Before"],
        ])
          if (spawnSync("git", [...AUTHOR, ...words], { cwd: project }).status !== 0)
            throw new Error(`git ${words[0]} failed`);
        applyChange(project, change);
        const status = assay(project, "diff", ...budget.diff);
        return ["green", "red", "could not tell"][status] ?? status;
      }),
    ),
};

/** One row for each tool and change. */
function score(subject, budget) {
  const changes = [
    ...subject.slips.map((change) => ({ ...change, kind: "slip" })),
    ...subject.refactors.map((change) => ({ ...change, kind: "refactor" })),
  ];
  const tools = Object.entries(TOOLS).filter(([tool]) => tool === (process.env.TOOL ?? tool));
  return tools.flatMap(([tool, verdictsOf]) =>
    verdictsOf(subject, changes, budget).map((verdict, index) => {
      const { name, kind, isHeldOut } = changes[index];
      const isRight = verdict === (kind === "slip" ? "red" : "green");
      return {
        tool,
        group: subject.group,
        name: `${subject.name}: ${name}`,
        kind,
        isHeldOut,
        verdict,
        isRight,
      };
    }),
  );
}

module.exports = { score };
