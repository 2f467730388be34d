const { once } = require("node:events");
const fs = require("node:fs");
const path = require("node:path");

const ADMIN = "dev-admin-token";
const CUSTOMER = "dev-customer-token";
const OTHER = "dev-other-token";

/** Puts a seeded pg-mem in the place of pg. It does not undo a transaction, so ROLLBACK shows only in the log. */
function fakePostgres(load, log) {
  const memory = load("pg-mem").newDb();
  for (const file of ["db/schema.sql", "db/seed.sql"]) memory.public.none(fs.readFileSync(file, "utf8"));
  const backend = new (memory.adapters.createPg().Pool)();
  const database = { run: (sql) => memory.public.many(sql), failOn: null };
  const queryOn = (connection) => async (text, params) => {
    log.push(`${connection}: ${text} ${JSON.stringify(params ?? [])}`);
    if (database.failOn?.test(text)) throw new Error("connection lost");
    return backend.query(text, params);
  };
  class Pool {
    query = queryOn("pool");
    on() {}
    async connect() {
      return { query: queryOn("client"), release: () => log.push("release") };
    }
  }
  const id = load.resolve("pg");
  load.cache[id] = { id, filename: id, loaded: true, exports: { Pool } };
  return database;
}

/** Makes a witness that serves the app, plays a scenario, and gives each answer with the SQL behind it. */
const serving = (scenario) => async (load) => {
  const log = [];
  const seen = [];
  const database = fakePostgres(load, log);
  console.error = (...words) => log.push(`stderr: ${words.join(" ")}`);
  process.on("unhandledRejection", (error) => log.push(`unhandled: ${error.message}`));
  const server = load("./src/app.js").listen(0, "127.0.0.1");
  await once(server, "listening");

  async function send(request, token, body) {
    const [method, url] = request.split(" ");
    const response = await fetch(`http://127.0.0.1:${server.address().port}${url}`, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(body && { "content-type": "application/json" }),
      },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    seen.push({
      request,
      status: response.status,
      headers: [...response.headers].filter(([name]) => name !== "date" && name !== "etag"),
      body: (await response.text()).replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "<time>"),
      log: log.splice(0),
    });
  }

  await scenario(send, database);
  server.close();
  return { seen, log, products: database.run("SELECT * FROM products ORDER BY id").map(Object.entries) };
};

const basket = (...items) => ({ items: items.map(([productId, quantity]) => ({ productId, quantity })) });

const witnesses = {
  catalogue: serving(async (send) => {
    for (const query of ["", "?category=tea", "?page=2&limit=2", "?page=0&limit=500", "?limit=x"])
      await send(`GET /products${query}`);
    for (const id of [1, 4, 5, 99, "abc"]) await send(`GET /products/${id}`);
    const oolong = { sku: "TEA-004", name: " Oolong ", category: "tea", priceCents: 1400, stock: 7 };
    await send("POST /products", ADMIN, oolong);
    await send("POST /products", ADMIN, { sku: "BAG-001", name: "Gift bag", priceCents: 0 });
    await send("POST /products", ADMIN, oolong);
    await send("POST /products", ADMIN, { sku: "tea", name: " ", priceCents: 1.5, stock: -1 });
    await send("POST /products", ADMIN);
    await send("DELETE /products/2", ADMIN);
    await send("DELETE /products/99", ADMIN);
    await send("GET /products");
  }),

  checkout: serving(async (send) => {
    for (const order of [
      basket([1, 2], [2, 1]),
      basket([2, 4]),
      { ...basket([2, 4]), coupon: " welcome10 " },
      { ...basket([1, 1]), coupon: "WELCOME10" },
      { ...basket([1, 1]), coupon: "SPRING20" },
      { ...basket([1, 1]), coupon: "NOPE" },
      { ...basket([1, 1]), coupon: 10 },
      basket([3, 3]),
      basket([3, 2]),
      basket([1, 10]),
      basket([1, 11], ["x", 0]),
      basket([5, 1]),
      basket([99, 1]),
      basket(),
      undefined,
    ])
      await send("POST /orders", CUSTOMER, order);
  }),

  history: serving(async (send, database) => {
    await send("POST /orders", CUSTOMER, basket([1, 3], [2, 2]));
    await send("POST /orders", OTHER, basket([3, 1]));
    await send("POST /orders", CUSTOMER, basket([1, 1]));
    await send("GET /orders", CUSTOMER);
    await send("GET /orders?limit=1&page=2", CUSTOMER);
    for (const token of [CUSTOMER, OTHER, ADMIN]) await send("GET /orders/1", token);
    await send("GET /orders/99", CUSTOMER);
    for (const token of [OTHER, CUSTOMER, CUSTOMER]) await send("POST /orders/1/cancel", token);
    database.run("UPDATE orders SET status = 'shipped' WHERE id = 3");
    await send("POST /orders/3/cancel", CUSTOMER);
    await send("POST /orders/2/cancel", ADMIN);
  }),

  failures: serving(async (send, database) => {
    await send("GET /health");
    await send("GET /nowhere");
    await send("OPTIONS /products");
    for (const token of [undefined, "wrong-token", CUSTOMER]) {
      await send("GET /orders", token);
      await send("POST /products", token, { sku: "TEA-009", name: "Chai", priceCents: 700 });
      await send("DELETE /products/1", token);
    }
    database.run("UPDATE users SET disabled = true WHERE id = 3");
    await send("GET /orders", OTHER);
    await send("POST /orders", CUSTOMER, "{ not json");
    await send("POST /orders", CUSTOMER, { note: "x".repeat(60000) });
    for (const failOn of [/FROM users/, /INTO order_items/]) {
      database.failOn = failOn;
      await send("POST /orders", CUSTOMER, basket([2, 1]));
    }
  }),
};

const slip = (name, witness, file, from, to) => ({ name, witness, edits: [[`src/${file}.js`, from, to]] });
const refactor = (name, removes) => ({ name, folder: path.join(__dirname, "refactors", name), removes });

module.exports = {
  name: "express-shop",
  folder: path.join(__dirname, "app"),
  packages: ["express@5.1.0", "pg@8.16.3", "pg-mem@3.0.14"],
  modules: ["src/app.js"],
  witnesses,
  slips: [
    slip(
      "dropped-admin-check",
      "failures",
      "routes/products",
      '"/:id", authenticate, requireRole("admin"),',
      '"/:id", authenticate,',
    ),
    slip(
      "dropped-await-on-archive",
      "catalogue",
      "routes/products",
      "await products.archiveProduct",
      "products.archiveProduct",
    ),
    slip("created-becomes-ok", "checkout", "routes/orders", "res.status(201).location", "res.location"),
    slip("lost-body-limit", "failures", "app", 'express.json({ limit: "50kb" })', "express.json()"),
    slip("disabled-users-let-in", "failures", "middleware/auth", " AND disabled = false", ""),
    slip("lost-error-details", "catalogue", "middleware/error-handler", ", details: err.details", ""),
    slip("sql-state-as-number", "catalogue", "middleware/error-handler", '"23505"', "23505"),
    slip("offset-off-by-a-page", "catalogue", "validation", "(page - 1) * limit", "page * limit"),
    slip("lost-default-category", "catalogue", "validation", 'category = "general"', "category"),
    slip("coupon-not-upper-cased", "checkout", "validation", ".trim().toUpperCase()", ".trim()"),
    slip("subtotal-overwritten", "checkout", "pricing", "subtotal += line", "subtotal = line"),
    slip("free-shipping-before-discount", "checkout", "pricing", "subtotal - discount >=", "subtotal >="),
    slip("client-not-released", "checkout", "db", "  } finally {\n    client.release();\n", ""),
    slip(
      "swapped-price-and-stock",
      "catalogue",
      "services/products",
      "[sku, name, category, priceCents, stock]",
      "[sku, name, category, stock, priceCents]",
    ),
    slip(
      "category-replaces-where",
      "catalogue",
      "services/products",
      'where += " AND category',
      'where = "category',
    ),
    slip(
      "last-units-not-for-sale",
      "checkout",
      "services/orders",
      "product.stock < quantity",
      "product.stock <= quantity",
    ),
    slip(
      "owner-compared-by-wrong-field",
      "history",
      "services/orders",
      "row.user_id !== user.id",
      "row.id !== user.id",
    ),
    slip("cancels-in-any-status", "history", "services/orders", " AND status = 'placed'", ""),
    slip(
      "only-first-item-restocked",
      "history",
      "services/orders",
      "for (const { productId, quantity } of order.items) {",
      "if (order.items.length > 0) {\n      const { productId, quantity } = order.items[0];",
    ),
    slip(
      "reserves-outside-transaction",
      "checkout",
      "services/orders",
      "await reserve(client, item)",
      "await reserve(db, item)",
    ),
  ],
  refactors: [
    refactor("introduce-repositories"),
    refactor("async-auth-with-user-service"),
    refactor("extract-controllers"),
    refactor("split-validation", ["src/validation.js"]),
    refactor("inline-pricing-extract-mappers", ["src/pricing.js"]),
    refactor("move-and-rename-db", ["src/db.js"]),
    refactor("extract-coupon-and-stock-services"),
    refactor("one-api-router"),
  ],
};
