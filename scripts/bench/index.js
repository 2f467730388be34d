// npm run bench [-- contest…]: times us beside our peers, on the same work and in turns.
const os = require("node:os");

require("../set-up")();

const CONTESTS = {
  ...require("./gilded-rose"),
  ...require("./scale"),
  ...require("./growth"),
  ...require("./library"),
  pin: require("./pin").pin,
  changes: require("./changes").changes,
  ...require("./release"),
  ...require("./record"),
  ...require("./whole-project"),
  ...require("./net"),
};
const ROUNDS = Number(process.env.ROUNDS ?? 7);

async function main(names) {
  const unknown = names.find((name) => !(name in CONTESTS));
  if (unknown)
    throw new Error(`There is no contest "${unknown}". Choose from ${Object.keys(CONTESTS).join(", ")}.`);
  console.log(
    `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${os.type()}, Node ${process.version}`,
  );
  for (const name of names.length > 0 ? names : Object.keys(CONTESTS)) {
    const { results, targets } = await CONTESTS[name](ROUNDS);
    console.log(`\n${name}`);
    for (const { label, ms, mib } of results) {
      const memory = mib > 0 ? `${mib.toFixed(0).padStart(6)} MiB` : "";
      console.log(`  ${label.padEnd(48)}${ms.toFixed(0).padStart(7)} ms${memory}`);
    }
    for (const { what, value, atMost } of targets) {
      console.log(
        `  ${value <= atMost ? "met   " : "MISSED"} ${what}: ${Number(value.toPrecision(3))}, at most ${atMost}`,
      );
    }
  }
}

main(process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exit(2);
});
