// Records a service on real database servers, and holds each replay to what the service really answered.
// Give it servers of your own on loopback, in POSTGRES_URL, MYSQL_URL, MONGO_URL and REDIS_URL. It replaces their `assay_items`.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { run, writeFiles } = require("../check-package/shell");
const { recordWhile } = require("../check-real-projects/record-while");
const { APP, PACKAGES, SERVER, STORES } = require("./stores");

const MAIN = path.join(__dirname, "..", "..", "dist", "cli", "main.js");
const STOCK = { keg: 7, jug: 1, mug: 0, tun: 12 };

/** Gives each request's address, with the lines that a transcript must show for its response. */
async function sendRequests(origin) {
  const send = async (address, body) => {
    const [method, route] = address.split(" ");
    const headers = body && { "content-type": "application/json" };
    const response = await fetch(origin + route, { method, headers, body: JSON.stringify(body) });
    return { address, status: response.status, numbers: (await response.text()).match(/\d+/g) ?? [] };
  };
  const atOnce = (addresses) => Promise.all(addresses.map((address) => send(address)));
  const added = Object.entries(STOCK).map(([name, stock]) => send("POST /items", { name, stock }));
  return [
    ...(await Promise.all(added)),
    ...(await atOnce(["keg,jug,tun", "tun,mug,keg", "jug,cup"].map((names) => `GET /items/${names}`))),
    ...(await atOnce(["POST /items/keg/take", "POST /items/mug/take"])),
  ];
}

async function checkStore(folder, name, url, source) {
  const assay = async (words, status) =>
    (await run(folder, [process.execPath, MAIN, ...words], status)).stdout;
  const dependencies = { [name]: "*", ...{ knex: { pg: "*" }, typeorm: { mysql2: "*" } }[name] };
  writeFiles(folder, {
    "package.json": { dependencies },
    "app.js": APP,
    "server.js": SERVER,
    "store.js": source,
  });
  const words = ["app.js", "--", process.execPath, "server.js"];
  const { output, result: real } = await recordWhile(folder, words, { STORE_URL: url }, sendRequests);
  assert.match(output, /Recorded 9 requests/);
  assert.doesNotMatch(output, /Could not be stored|another path/);

  const transcript = fs.readFileSync(path.join(folder, "approvals", "app.items.received.txt"), "utf8");
  const replays = [...transcript.matchAll(/^> request\("(.*?)"[^]*?^(\d{3}) [A-Z][^]*?^(\{.*)/gm)];
  assert.deepEqual(new Set(replays.map(([, , status]) => status)), new Set(["200", "201", "404", "409"]));
  for (const [, address, status, body] of replays)
    assert.deepEqual(
      { address, status: Number(status), numbers: body.match(/\d+/g) ?? [] },
      real.find((each) => each.address === address),
    );

  await assay(["approve", "--all"]);
  await assay(["check"]);
  writeFiles(folder, {
    "app.js": APP.replace("res.json({ stocks })", "res.json({ stocks: stocks.reverse() })"),
  });
  assert.match(await assay(["check"], 1), /- .*stocks: \[/);
}

async function main() {
  const missing = [...new Set(Object.values(STORES).map(([variable]) => variable))].filter(
    (name) => !process.env[name],
  );
  if (missing.length > 0) throw new Error(`Set ${missing.join(", ")} to the addresses of your own servers.`);
  const installation = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "assay-databases-")));
  writeFiles(installation, { "package.json": { private: true } });
  await run(installation, ["npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...PACKAGES]);
  for (const [name, [variable, source]] of Object.entries(STORES)) {
    try {
      await checkStore(path.join(installation, name), name, process.env[variable], source);
      console.log(`ok      ${name}`);
    } catch (error) {
      console.error(`FAILED  ${name}, which is kept in ${installation}\n${error.message}`);
      process.exitCode = 1;
    }
  }
  if (!process.exitCode) fs.rmSync(installation, { recursive: true });
}

main().catch((error) => {
  console.error(error.message);
  process.exit(2);
});
