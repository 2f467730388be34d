// The contests about whether time keeps in step with the work.
const { command, race } = require("./measure");
const { ASSAY, Project } = require("./project");

const FEE = "exports.fee = ({ kg, km }) => (kg > 20 ? 12 : 5) + Math.ceil(km / 100);\n";
const PARCELS = "fc.record({ kg: fc.integer({ min: 0, max: 1e9 }), km: fc.integer({ min: 0, max: 1e9 }) })";
const INPUTS = 100_000;

async function search(rounds) {
  const project = new Project({
    "fee.js": FEE,
    "old.js": FEE,
    "fee.cases.js": `module.exports = { run: require("./fee").fee, examples: { it: { kg: 1, km: 1 } }, inputs: (fc) => ${PARCELS} };`,
    "loop.js": `const fc = require("fast-check"), old = require("./old"), now = require("./fee");
      fc.assert(fc.property(${PARCELS}, (parcel) => old.fee(parcel) === now.fee(parcel)), { numRuns: ${INPUTS} });
      console.log("same");`,
  });
  project.commit().write({ "fee.js": FEE.replace("kg > 20 ? 12 : 5", "kg <= 20 ? 5 : 12") });
  const results = await race(
    [
      command("assay diff, 100,000 inputs", project, [ASSAY, "diff", "--runs", String(INPUTS)], {
        says: /no difference in/,
      }),
      command("a bare fast-check loop", project, ["loop.js"]),
    ],
    Math.min(rounds, 3),
  );
  return {
    results,
    targets: [{ what: "diff / the bare loop", value: results[0].ms / results[1].ms, atMost: 10 }],
  };
}

function tenfolds(results, atMost) {
  const targets = results.slice(1).map(({ label, ms }, index) => ({
    what: `${label} / a tenth of it`,
    value: ms / results[index].ms,
    atMost,
  }));
  return { results, targets };
}

async function examples(rounds) {
  const entrant = (count) => {
    const parcels = Array.from({ length: count }, (_, n) => [
      `parcel${n}`,
      { kg: n, km: 7 * n, to: `Street ${n}, Town`.padEnd(130, ".") },
    ]);
    const project = new Project({
      "fee.js": FEE,
      "parcels.json": JSON.stringify(Object.fromEntries(parcels)),
      "fee.cases.js": `const { cases } = require("golden-assay");
        module.exports = cases({ run: require("./fee").fee, examples: require("./parcels.json") });`,
    });
    return command(`assay check, ${count} examples`, project.pin(), [ASSAY], {
      edit: "fee.js",
      says: /same/,
    });
  };
  return tenfolds(await race([200, 2000].map(entrant), Math.min(rounds, 3)), 8);
}

/** A function of five lines for each rate, and an example for each function. */
function ratesFile(lines) {
  const names = Array.from({ length: lines / 5 }, (_, n) => `rate${n}`);
  return new Project({
    "rates.js": names
      .map(
        (name, n) =>
          `exports.${name} = function (kg) {\n  if (kg > 20) return kg + ${n + 2};\n  return 5;\n};\n\n`,
      )
      .join(""),
    "rates.cases.js": `const rates = require("./rates");
      module.exports = { run: (name) => [20, 21].map(rates[name]), examples: ${JSON.stringify(Object.fromEntries(names.map((name) => [name, name])))} };`,
  }).pin();
}

async function lines() {
  const sizes = (process.env.LINES_OF_CODE ?? "2000,20000").split(",").map(Number);
  const entrant = (size) =>
    command(`assay strength, ${size} lines`, ratesFile(size), [ASSAY, "strength"], { says: /killed/ });
  return tenfolds(await race(sizes.map(entrant), 0), 12);
}

const AT_THE_LIMIT = [
  "gilded-rose --days 111111",
  "saucer --seconds 1000000 --step 1 --rules published",
  "saucer --seconds 450000 --step 1",
  "movement moves.txt",
  "bowling games.txt",
];

async function engines() {
  const project = new Project({
    "moves.txt": `model Scout movement 4 at 0 0 0\n${"move Scout to 1 1 0\nmove Scout to 0 0 0\nnext turn\n".repeat(333_333)}`,
    "games.txt": "X 7/ 9- X -8 8/ F6 X X X81\n".repeat(1_000_000),
  });
  const runs = AT_THE_LIMIT.flatMap((line) =>
    ["text", "json", "svg"].map((format) => `kata ${line} --format ${format}`),
  );
  const results = await race(
    runs.map((line) => command(line.slice(5), project, [ASSAY, ...line.split(" ")])),
    0,
  );
  return {
    results,
    targets: [{ what: "MiB, at worst", value: Math.max(...results.map(({ mib }) => mib)), atMost: 500 }],
  };
}

module.exports = { search, examples, lines, engines };
