// The contests about size.
const { command, race } = require("./measure");
const { ASSAY, JEST, Project } = require("./project");

const MIB = 1024 * 1024;
const CASES_IN_A_FILE = 20;
const PRICE = {
  "price.ts": "export const receipt = (kg: number) => `weight ${kg} kg\\nprice ${kg > 20 ? 12 : 5}\\n`;\n",
};

function manyFiles(count, name, source) {
  const weightsIn = (file) =>
    Array.from({ length: CASES_IN_A_FILE }, (_, index) => file * CASES_IN_A_FILE + index);
  const files = Array.from({ length: count }, (_, file) => [
    `tests/f${file}.${name}.ts`,
    `import { receipt } from "../price";\n${source(weightsIn(file))}`,
  ]);
  return new Project({ ...PRICE, ...Object.fromEntries(files) });
}

function manyCases(count) {
  const examples = (weights) => JSON.stringify(Object.fromEntries(weights.map((kg) => [`kg${kg}`, kg])));
  const source = (weights) =>
    `import { cases } from "golden-assay";\nexport default cases({ run: receipt, examples: ${examples(weights)} });`;
  return manyFiles(count, "cases", source).pin();
}

async function scale(rounds) {
  const snapshots = manyFiles(
    100,
    "test",
    (weights) =>
      `test.each(${JSON.stringify(weights)})("%d kg", (kg) => expect(receipt(kg)).toMatchSnapshot());`,
  );
  snapshots.run(process.execPath, JEST, "--ci=false");
  const edit = "price.ts";
  const results = await race(
    [
      command("assay check, 2,000 cases in 100 files", manyCases(100), [ASSAY], { edit, says: /2,000 same/ }),
      command("tuned Jest snapshots, the same", snapshots, [JEST, "--ci"], {
        edit,
        says: /Snapshots: +2000 passed/,
      }),
      command("assay check, 20,000 cases in 1,000 files", manyCases(1000), [ASSAY], {
        edit,
        says: /20,000 same/,
      }),
    ],
    Math.min(rounds, 3),
  );
  const [small, jest, large] = results;
  const targets = [
    { what: "2,000 cases / Jest", value: small.ms / jest.ms, atMost: 0.25 },
    { what: "20,000 / 2,000", value: large.ms / small.ms, atMost: 12 },
    { what: "MiB for 20,000", value: large.mib, atMost: 500 },
  ];
  return { results, targets };
}

/** A project whose one output has been approved as lines of 50 bytes, and is now changed by `change`. */
function largeOutput(mib, change = "") {
  const lines = `Array.from({ length: ${Math.floor((mib * MIB) / 50)} }, (_, n) => ("row " + n).padEnd(49, "."))`;
  const source = (statement) => ({
    "large.cases.ts": `export default { run() { const lines = ${lines}; ${statement}; return lines.join("\\n"); }, examples: { it: 1 } };\n`,
  });
  return new Project(source("")).pin().write(source(change));
}

const CHANGES = {
  "one line changed": `lines[lines.length >> 1] = "changed"`,
  "all changed": `lines.forEach((line, n) => (lines[n] = "R" + line.slice(1)))`,
  shuffled:
    "for (let n = lines.length; n-- > 0; ) { const m = Math.floor(Math.random() * n); [lines[n], lines[m]] = [lines[m], lines[n]]; }",
};
const BOUNDED = /^(?:.*\n){1,30}$/;

async function large(rounds) {
  const entrantsAt = (mib) => [
    command(`${mib} MiB, passing`, largeOutput(mib), [ASSAY], { edit: "large.cases.ts" }),
    ...Object.entries(CHANGES).map(([name, change]) =>
      command(`${mib} MiB, ${name}`, largeOutput(mib, change), [ASSAY], {
        edit: "large.cases.ts",
        status: 1,
        says: BOUNDED,
      }),
    ),
  ];
  const [passing, ...failing] = await race(entrantsAt(10), rounds);
  const huge = await race(entrantsAt(100), 1);
  const targets = [
    ...failing.map(({ label, ms }) => ({ what: `${label} / passing`, value: ms / passing.ms, atMost: 5 })),
    { what: "MiB for 100 MiB, at worst", value: Math.max(...huge.map(({ mib }) => mib)), atMost: 1024 },
  ];
  return { results: [passing, ...failing, ...huge], targets };
}

module.exports = { scale, large };
