// The scoreboard: how many slips `pin` and `diff` catch, and how many refactors they survive.
const { score } = require("./score");
const { allSubjects } = require("./subjects");

const GROUPS = ["pairs", "apps", "twins", "releases"];

/** A count of runs gives the same figures on any machine. One script of an application may take half a second, so those get the default time instead. */
const FULL = {
  usual: { pin: ["--runs", "1000"], diff: ["--runs", "3000"] },
  apps: { pin: [], diff: [] },
};
const QUICK = {
  usual: { pin: ["--runs", "300"], diff: ["--runs", "300"] },
  apps: { pin: ["--seconds", "10"], diff: ["--runs", "20"] },
};
/** The quick form takes one subject in so many, with its first slip and refactor. */
const ONE_IN = { pairs: 7, apps: 2, twins: 4, releases: 25 };

function thinned(subjects) {
  return GROUPS.flatMap((group) =>
    subjects.filter((subject) => subject.group === group).filter((_, index) => index % ONE_IN[group] === 0),
  ).map((subject) => ({
    ...subject,
    slips: subject.slips.slice(0, 1),
    refactors: subject.refactors.slice(0, 1),
  }));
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

function play(subjects, budgets) {
  const started = performance.now();
  const chosen = subjects.filter(({ group, name }) =>
    new RegExp(process.env.ONLY ?? "").test(`${group}/${name}`),
  );
  const rows = chosen.flatMap((subject, index) => {
    const begun = performance.now();
    const own = score(subject, budgets[subject.group] ?? budgets.usual);
    console.error(
      `${index + 1} of ${chosen.length}: ${subject.group}/${subject.name}, ${Math.round((performance.now() - begun) / 1000)} s`,
    );
    return own;
  });
  for (const tool of new Set(rows.map((row) => row.tool)))
    printBoard(
      tool,
      rows.filter((row) => row.tool === tool),
    );
  return { results: [{ label: "all", ms: performance.now() - started }], targets: [] };
}

module.exports = {
  net: () => play(allSubjects(), FULL),
  "net-quick": () => play(thinned(allSubjects()), QUICK),
};
