// Records real Knex queries on SQLite, and checks that pin cannot reach a real database.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { run, writeFiles } = require("../check-package/shell");

const MAIN = path.join(__dirname, "..", "..", "dist", "cli", "main.js");

const FILES = {
  "package.json": {},
  "db.js": `module.exports = require("knex")({ client: "better-sqlite3", connection: { filename: "shop.db" }, useNullAsDefault: true });`,
  "orders.js": `const db = require("./db");
exports.totalFor = async (customer) => {
  const rows = await db("orders").where({ customer }).orderBy("id");
  let total = 0;
  for (const row of rows) total += row.cents;
  return total > 1000 ? total - 100 : total;
};`,
  "main.js": `const db = require("./db");
const { totalFor } = require("./orders");
(async () => {
  await db.raw("create table orders (id integer primary key, customer, cents)");
  await db("orders").insert([{ customer: "a", cents: 700 }, { customer: "a", cents: 500 }, { customer: "b", cents: 300 }]);
  console.log(await totalFor("a"), await totalFor("b"));
  await db.destroy();
})();`,
  "wipe.js": `exports.wipe = () => require("better-sqlite3")("shop.db").exec("delete from orders").name;`,
  "wipe.cases.js": `module.exports = { effects: "contained", run: require("./wipe").wipe, examples: { all: 1 } };`,
};

async function checkQueries(installation) {
  const folder = path.join(installation, "queries");
  const assay = (words, status) => run(folder, [process.execPath, MAIN, ...words], status);
  const read = (file) => fs.readFileSync(path.join(folder, file), "latin1");
  writeFiles(folder, FILES);
  await assay(["record", "orders.js", "--mock", "./db.js", "--", process.execPath, "main.js"]);
  assert.match(
    read("approvals/orders.totalFor.received.txt"),
    /where\(\{ customer: "a" \}\)[^]*resolved 1100/,
  );

  const database = read("shop.db");
  await assay(["pin", "wipe.js", "--runs", "10"]);
  assert.match(read("approvals/wipe.wipe.received.txt"), /sqlite\.open\("shop\.db"\)[^]*ECONTAINED/);
  assert.match((await assay(["check", "wipe.cases.js"], 1)).stdout, /readonly database/);
  assert.equal(read("shop.db"), database);

  await assay(["approve", "--all"]);
  await assay(["check"]);
  writeFiles(folder, { "orders.js": FILES["orders.js"].replace("total +=", "total =") });
  assert.match((await assay(["check"], 1)).stdout, /- resolved 1100\n.*\+ resolved 500/);
}

module.exports = { checkQueries };
