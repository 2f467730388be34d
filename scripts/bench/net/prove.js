// node scripts/bench/net/prove.js [pattern]: proves that each slip changes behaviour, and that no witness can see a refactor.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { run } = require("../../check-package/shell");
const { applyChange, layOut } = require("./lay-out");
const { ownSubjects } = require("./subjects");

async function testimony(subject, witnesses, change = {}) {
  const project = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "assay-net-")));
  try {
    layOut(project, subject);
    applyChange(project, change);
    const seen = {};
    for (const name of witnesses)
      seen[name] = (
        await run(project, [
          process.execPath,
          path.join(__dirname, "witness.js"),
          subject.source,
          subject.name,
          name,
        ])
      ).stdout;
    return seen;
  } finally {
    fs.rmSync(project, { recursive: true });
  }
}

/** Gives what is wrong with a subject. */
async function faultsOf(subject) {
  const names = Object.keys(subject.witnesses);
  const [usual, again] = [await testimony(subject, names), await testimony(subject, names)];
  const faults = names.flatMap((name) => {
    if (!/^\{\s+value:/m.test(usual[name]))
      return `the witness ${name} fails on the original: ${usual[name]}`;
    return usual[name] === again[name] ? [] : `the witness ${name} varies by itself`;
  });
  for (const slip of subject.slips) {
    const { witness = names[0] } = slip;
    const { [witness]: seen } = await testimony(subject, [witness], slip);
    if (seen === usual[witness]) faults.push(`${witness} does not see the slip ${slip.name}`);
    if (/failure: .(?:SyntaxError|ReferenceError|Error: Cannot find)/.test(seen))
      faults.push(`the slip ${slip.name} only keeps the code from loading`);
  }
  for (const refactor of subject.refactors) {
    const seen = await testimony(subject, names, refactor);
    for (const name of names.filter((each) => seen[each] !== usual[each]))
      faults.push(`${name} sees the refactor ${refactor.name}:\n${usual[name]}\n${seen[name]}`);
  }
  return faults;
}

async function main(pattern = "") {
  for (const subject of ownSubjects().filter(({ group, name }) =>
    new RegExp(pattern).test(`${group}/${name}`),
  )) {
    const faults = await faultsOf(subject);
    const counts = `${subject.slips.length} slips, ${subject.refactors.length} refactors`;
    console.log(
      `${faults.length === 0 ? "proved" : "FAILED"}  ${subject.group}/${subject.name}: ${counts}`,
      ...faults.map((fault) => `\n  ${fault}`),
    );
    if (faults.length > 0) process.exitCode = 1;
  }
}

main(process.argv[2]);
