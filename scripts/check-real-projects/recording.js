// Records a real service and real test runners, and replays with the database and the service gone.
const assert = require("node:assert/strict");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { run, writeFiles } = require("../check-package/shell");
const { recordWhile } = require("./record-while");
const { FILES, REFACTOR, SLIPS, TEST_RUNS } = require("./service-files");

const MAIN = path.join(__dirname, "..", "..", "dist", "cli", "main.js");
const [PASSWORD, TOKEN, COOKIE] = ["correct-horse", "tok_8f3a91c2", "c00k1e-77d0"];

function everyFileIn(folder, pattern = /./) {
  const files = fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
  return files
    .filter((file) => pattern.test(file) && fs.statSync(file).isFile())
    .map((file) => fs.readFileSync(file, "latin1"))
    .join("\n");
}

async function sendRequests(origin) {
  const post = (route, body, headers) =>
    fetch(origin + route, {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "content-type": "application/json", ...headers },
    });
  const signedIn = { authorization: `Bearer ${TOKEN}`, cookie: `sid=${COOKIE}` };
  const responses = [
    await post("/login", { name: "ann", password: PASSWORD }),
    await post("/login", { name: "ann", password: "not-this-one" }),
    await post("/orders", { kg: 1, currency: "EUR" }),
    ...(await Promise.all([20, 21, 2].map((kg) => post("/orders", { kg, currency: "EUR" }, signedIn)))),
    await fetch(`${origin}/orders/1`),
    await fetch(`${origin}/orders/99`),
  ];
  assert.deepEqual(
    responses.map(({ status }) => status),
    [200, 401, 403, 201, 201, 201, 200, 404],
  );
}

async function recordService(folder) {
  const rates = http.createServer((_, response) => response.end('{ "rate": 2 }')).listen(0, "127.0.0.1");
  await once(rates, "listening");
  const env = {
    DB_FILE: "shop.db",
    FIRST_USER: `ann ${PASSWORD} ${TOKEN}`,
    RATES_URL: `http://127.0.0.1:${rates.address().port}`,
  };
  const words = ["src/orders.js", "--mock", "./db", "--", process.execPath, "server.js"];
  const { output } = await recordWhile(folder, words, env, sendRequests).finally(() =>
    rates.close().closeAllConnections(),
  );
  assert.match(output, /Recorded 8 calls/);
  assert.doesNotMatch(output, /Could not be stored|another path/);
  fs.rmSync(path.join(folder, "shop.db"));
}

async function checkService(installation) {
  const folder = path.join(installation, "service");
  const assay = (words, status) => run(folder, [process.execPath, MAIN, ...words], status);
  const edit = (from, to) =>
    writeFiles(folder, { "src/orders.js": FILES["src/orders.js"].replace(from, to) });
  writeFiles(folder, FILES);
  await recordService(folder);
  await assay(["approve", "--all"]);
  await assay(["check"]);
  await run(folder, [process.execPath, path.join(installation, "node_modules/jest/bin/jest.js")]);
  assert.match(
    everyFileIn(folder, /approved/),
    /res\.json\(\{ token: "secret-\d" \}\)[^]*res\.json\(\{ price: 24 \}\)/,
  );
  for (const secret of [PASSWORD, TOKEN, COOKIE]) assert.ok(!everyFileIn(folder).includes(secret), secret);
  for (const [from, to, shown] of SLIPS) {
    edit(from, to);
    assert.match((await assay(["check"], 1)).stdout, shown);
  }
  edit(...REFACTOR);
  await assay(["check"]);
  assert.ok(!fs.existsSync(path.join(folder, "shop.db")));
}

async function checkTestRuns(installation) {
  for (const [runner, [[program, ...words], module, files]] of Object.entries(TEST_RUNS)) {
    const folder = path.join(installation, `under-${runner}`);
    writeFiles(folder, files);
    const command = [process.execPath, path.join(installation, "node_modules", runner, program), ...words];
    const { stdout } = await run(folder, [
      process.execPath,
      MAIN,
      "record",
      module,
      "--mock",
      "./db",
      "--json",
      "--",
      ...command,
    ]);
    assert.equal(JSON.parse(stdout).command.exitCode, 0);
    assert.match(everyFileIn(folder, /received/), /> fee\(\{ kg: 3 \}\)\ndb\.rate\(\)\nPromise\nresolved 21/);
  }
}

module.exports = { checkService, checkTestRuns };
