// The scoreboard: how many slips `pin` and `diff` catch, and how many refactors they survive.
const { score } = require("./score");
const { allSubjects } = require("./subjects");

const FULL = { pinRuns: 1000, diffRuns: 3000 };
/** The quick form tries one in every few subjects of each group, with only its first changes. */
const QUICK = {
  pinRuns: 300,
  diffRuns: 300,
  every: { pairs: 5, apps: 1, twins: 4, releases: 18 },
  slips: 2,
  refactors: 1,
};
const GROUPS = ["pairs", "apps", "twins", "releases"];

function thinned(subjects, { every, slips, refactors }) {
  return GROUPS.flatMap((group) =>
    subjects
      .filter((subject) => subject.group === group)
      .filter((_, index) => index % every[group] === 0)
      .map((each) => ({
        ...each,
        slips: each.slips.slice(0, slips),
        refactors: each.refactors.slice(0, refactors),
      })),
  );
}

function share(rows, kind) {
  const own = rows.filter((row) => row.kind === kind);
  const right = own.filter(({ isRight }) => isRight).length;
  return own.length === 0 ? "" : `${right} of ${own.length} (${Math.round((100 * right) / own.length)}%)`;
}

function printBoard(tool, rows) {
  const line = (label, ...cells) =>
    console.log(`  ${label.padEnd(20)}${cells.map((cell) => cell.padStart(22)).join("")}`);
  console.log(`\n${tool}`);
  line("", "slips caught", "refactors survived");
  for (const isHeldOut of [false, true]) {
    const part = rows.filter((row) => row.isHeldOut === isHeldOut);
    line(isHeldOut ? "held out" : "open to tuning", share(part, "slip"), share(part, "refactor"));
    for (const group of GROUPS) {
      const own = part.filter((row) => row.group === group);
      if (own.length > 0) line(`  ${group}`, share(own, "slip"), share(own, "refactor"));
    }
  }
  for (const { kind, group, name, verdict, isHeldOut } of rows.filter(({ isRight }) => !isRight)) {
    const miss = { green: "missed", red: "false alarm" }[verdict] ?? `${verdict}, on a ${kind}`;
    console.log(`  ${miss.padEnd(32)}${group}/${name}${isHeldOut ? " (held out)" : ""}`);
  }
}

function play(subjects, budget) {
  const started = performance.now();
  const chosen = subjects.filter(({ group, name }) =>
    new RegExp(process.env.ONLY ?? "").test(`${group}/${name}`),
  );
  const rows = chosen.flatMap((subject, index) => {
    const begun = performance.now();
    const own = score(subject, budget);
    console.error(
      `${index + 1} of ${chosen.length}: ${subject.group}/${subject.name}, ${Math.round((performance.now() - begun) / 1000)} s`,
    );
    return own;
  });
  for (const tool of ["pin", "diff"])
    printBoard(
      tool,
      rows.filter((row) => row.tool === tool),
    );
  return { results: [{ label: "all", ms: performance.now() - started }], targets: [] };
}

module.exports = {
  net: () => play(allSubjects(), FULL),
  "net-quick": () => play(thinned(allSubjects(), QUICK), QUICK),
};
