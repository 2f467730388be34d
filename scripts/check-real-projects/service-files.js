// A small shop on Express and SQLite, which asks a second service for exchange rates.
const FILES = {
  "package.json": { scripts: { test: "jest" } },
  "src/db.js": `const db = new (require("better-sqlite3"))(process.env.DB_FILE);
db.exec("create table if not exists users (name, password, token); create table if not exists orders (id integer primary key, owner, kg, price)");
module.exports = db;
`,
  "src/orders.js": `const db = require("./db");

const userByName = db.prepare("select * from users where name = ?");

exports.login = (req, res) => {
  const user = userByName.get(req.body.name);
  if (!user || user.password !== req.body.password) return res.status(401).json({ error: "wrong password" });
  res.json({ token: user.token });
};

exports.order = async (req, res) => {
  const token = (req.get("authorization") ?? "").replace("Bearer ", "");
  const user = db.prepare("select name from users where token = ?").get(token);
  if (!user || !req.headers.cookie) return res.sendStatus(403);
  const { rate } = await (await fetch(process.env.RATES_URL + "/" + req.body.currency)).json();
  const price = (req.body.kg > 20 ? 12 : 5) * rate;
  db.prepare("insert into orders (owner, kg, price) values (?, ?, ?)").run(user.name, req.body.kg, price);
  res.status(201).json({ price });
};

exports.show = (req, res) => {
  const order = db.prepare("select * from orders where id = ?").get(Number(req.params.id));
  if (!order) return res.status(404).json({ error: "no such order" });
  res.json(order);
};
`,
  "server.js": `const express = require("express");
const orders = require("./src/orders");
require("./src/db").prepare("insert into users values (?, ?, ?)").run(...process.env.FIRST_USER.split(" "));
const app = express().use(express.json());
app.post("/login", orders.login).post("/orders", orders.order).get("/orders/:id", orders.show);
const server = app.listen(0, "127.0.0.1", () => console.log("port", server.address().port));
`,
};

/** Each is an edit to src/orders.js, and the lines that its report must show. */
const SLIPS = [
  [
    "get(Number(req.params.id))",
    "get(req.params.id)",
    /^ {2}- db\.prepare\(\)\.get\((\d+)\)\n {2}\+ db\.prepare\(\)\.get\("\1"\)/m,
  ],
  [
    "where name = ?",
    "where name like ?",
    /^ {2}\+ db\.prepare\("select \* from users where name like \?"\)/m,
  ],
  ["status(404)", "status(410)", /^ {2}- res\.status\(404\)\n {2}\+ res\.status\(410\)/m],
  [/ {2}db\.prepare\("insert.*\n/, "", /^ {2}- db\.prepare\("insert into orders/m],
];

const REFACTOR = [
  "const price = (req.body.kg > 20 ? 12 : 5) * rate;",
  "const { kg } = req.body;\n  const price = rate * (kg <= 20 ? 5 : 12);",
];

const FEE = "const db = require('./db'); exports.fee = async ({ kg }) => kg * (await db.rate());";
const TEST = "it('fee', async () => assert.equal(await fee({ kg: 3 }), 21));";
const UNDER_COMMONJS = {
  "package.json": {},
  "db.js": "exports.rate = async () => 7;",
  "fee.js": FEE,
  "fee.test.js": `const assert = require('assert'); const { fee } = require('./fee'); ${TEST}`,
};

/** By the package that has the runner: its program, the module, and a project with one test. */
const TEST_RUNS = {
  mocha: [["bin/mocha.js", "fee.test.js"], "fee.js", UNDER_COMMONJS],
  jest: [["bin/jest.js"], "fee.js", UNDER_COMMONJS],
  jest29: [["bin/jest.js"], "fee.js", UNDER_COMMONJS],
  vitest: [
    ["vitest.mjs", "run"],
    "fee.ts",
    {
      "package.json": { type: "module" },
      "db.ts": "export const rate = async () => 7;",
      "fee.ts":
        "import * as db from './db'; export const fee = async ({ kg }: { kg: number }) => kg * (await db.rate());",
      "fee.test.ts": `import assert from 'node:assert'; import { it } from 'vitest'; import { fee } from './fee'; ${TEST}`,
    },
  ],
};

module.exports = { FILES, REFACTOR, SLIPS, TEST_RUNS };
