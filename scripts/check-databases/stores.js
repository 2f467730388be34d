// One small stock service, on each driver. A store makes its own table, and offers `add`, `find` and `take`.
const TABLE = "assay_items (name varchar(40) primary key, stock integer)";

const APP = `const express = require("express");
const store = require("./store");
const app = express().use(express.json());
app.post("/items", async (req, res) => {
  await store.add(req.body.name, req.body.stock);
  res.status(201).json({ added: req.body.name });
});
app.get("/items/:names", async (req, res) => {
  const stocks = await Promise.all(req.params.names.split(",").map((name) => store.find(name)));
  if (stocks.includes(undefined)) return res.status(404).json({ error: "no such item" });
  res.json({ stocks });
});
app.post("/items/:name/take", async (req, res) => {
  res.status((await store.take(req.params.name)) ? 200 : 409).json({ left: await store.find(req.params.name) });
});
module.exports = app;
`;

const SERVER = `require("./store").setUp().then(() => {
  const server = require("./app").listen(0, "127.0.0.1", () => console.log("port", server.address().port));
});`;

const inSql = (connect, [first, second], rowsOf, countOf) => `${connect}
exports.setUp = async () => { await query("drop table if exists assay_items"); await query("create table ${TABLE}"); };
exports.add = (name, stock) => query("insert into assay_items values (${first}, ${second})", [name, stock]);
exports.find = async (name) => (await query("select stock from assay_items where name = ${first}", [name]))${rowsOf}[0]?.stock;
exports.take = async (name) =>
  (await query("update assay_items set stock = stock - 1 where stock > 0 and name = ${first}", [name]))${countOf} > 0;`;

const inMongo = `exports.add = (name, stock) => items.insertOne({ name, stock });
exports.take = async (name) => (await items.updateOne({ name, stock: { $gt: 0 } }, { $inc: { stock: -1 } })).matchedCount > 0;`;

/** Each has the variable that holds its server's address, and its source. A small pool makes requests wait for one another. */
const STORES = {
  pg: [
    "POSTGRES_URL",
    inSql(
      `const pool = new (require("pg").Pool)({ connectionString: process.env.STORE_URL, max: 2 });
const query = (text, values) => pool.query(text, values);`,
      ["$1", "$2"],
      ".rows",
      ".rowCount",
    ),
  ],
  mysql2: [
    "MYSQL_URL",
    inSql(
      `const pool = require("mysql2/promise").createPool({ uri: process.env.STORE_URL, connectionLimit: 2 });
const query = async (text, values) => (await pool.execute(text, values))[0];`,
      ["?", "?"],
      "",
      ".affectedRows",
    ),
  ],
  knex: [
    "POSTGRES_URL",
    `const db = require("knex")({ client: "pg", connection: process.env.STORE_URL, pool: { max: 2 } });
exports.setUp = () => db.raw("drop table if exists assay_items; create table ${TABLE}");
exports.add = (name, stock) => db.transaction((own) => own("assay_items").insert({ name, stock }));
exports.find = async (name) => (await db("assay_items").where({ name }).first())?.stock;
exports.take = async (name) => (await db("assay_items").where({ name }).where("stock", ">", 0).decrement("stock")) > 0;`,
  ],
  typeorm: [
    "MYSQL_URL",
    `const { DataSource, EntitySchema, MoreThan } = require("typeorm");
const columns = { name: { type: String, primary: true }, stock: { type: Number } };
const Item = new EntitySchema({ name: "item", tableName: "assay_items", columns });
const ready = new DataSource({ type: "mysql", url: process.env.STORE_URL, poolSize: 2, entities: [Item] }).initialize();
const items = async () => (await ready).getRepository(Item);
exports.setUp = async () => { for (const sql of ["drop table if exists assay_items", "create table ${TABLE}"]) await (await ready).query(sql); };
exports.add = async (name, stock) => (await items()).save({ name, stock });
exports.find = async (name) => (await (await items()).findOneBy({ name }))?.stock;
exports.take = async (name) => (await (await items()).decrement({ name, stock: MoreThan(0) }, "stock", 1)).affected > 0;`,
  ],
  mongoose: [
    "MONGO_URL",
    `const mongoose = require("mongoose");
const items = mongoose.model("assay_item", { name: String, stock: Number });
exports.setUp = () => mongoose.connect(process.env.STORE_URL).then(() => items.deleteMany());
exports.find = async (name) => (await items.find({ name }))[0]?.stock;
${inMongo}`,
  ],
  mongodb: [
    "MONGO_URL",
    `const items = new (require("mongodb").MongoClient)(process.env.STORE_URL).db().collection("assay_items");
exports.setUp = () => items.deleteMany();
exports.find = async (name) => { for await (const { stock } of items.find({ name })) return stock; };
${inMongo}`,
  ],
  ioredis: [
    "REDIS_URL",
    `const redis = new (require("ioredis"))(process.env.STORE_URL);
exports.setUp = () => redis.del("assay_items");
exports.add = (name, stock) => redis.hset("assay_items", name, stock);
exports.find = async (name) => { const text = await redis.hget("assay_items", name); return text === null ? undefined : Number(text); };
exports.take = async (name) => (await exports.find(name)) > 0 && (await redis.hincrby("assay_items", name, -1)) >= 0;`,
  ],
};

const PACKAGES = ["express@5", "pg@8", "mysql2@3", "knex@3", "typeorm@0.3", "mongoose@8", "ioredis@5"];

module.exports = { APP, PACKAGES, SERVER, STORES };
