const db = require("../db");
const { HttpError } = require("../errors");
const { priceOrder } = require("../pricing");
const coupons = require("./coupons");
const stock = require("./stock");

function toOrder(row) {
  return {
    id: row.id,
    status: row.status,
    subtotalCents: row.subtotal_cents,
    discountCents: row.discount_cents,
    shippingCents: row.shipping_cents,
    totalCents: row.total_cents,
    createdAt: row.created_at,
  };
}

function toLine(row) {
  return { productId: row.product_id, quantity: row.quantity, unitPriceCents: row.unit_price_cents };
}

async function loadOrder(client, user, id) {
  const { rows } = await client.query("SELECT * FROM orders WHERE id = $1", [id]);
  const row = rows[0];
  // Someone else's order looks the same as one that does not exist.
  if (!row || (row.user_id !== user.id && user.role !== "admin")) throw new HttpError(404, "Order not found");
  const items = await client.query("SELECT * FROM order_items WHERE order_id = $1 ORDER BY id", [id]);
  return { ...toOrder(row), items: items.rows.map(toLine) };
}

async function listOrders(user, { limit, offset }) {
  const { rows } = await db.query(
    "SELECT * FROM orders WHERE user_id = $1 ORDER BY id DESC LIMIT $2 OFFSET $3",
    [user.id, limit, offset],
  );
  return rows.map(toOrder);
}

function getOrder(user, id) {
  return loadOrder(db, user, id);
}

function placeOrder(user, { items, couponCode }) {
  return db.transaction(async (client) => {
    const percentOff = await coupons.percentOff(client, couponCode);
    const lines = await stock.reserve(client, items);

    const price = priceOrder(lines, percentOff);
    const { rows } = await client.query(
      "INSERT INTO orders (user_id, subtotal_cents, discount_cents, shipping_cents, total_cents) " +
        "VALUES ($1, $2, $3, $4, $5) RETURNING *",
      [user.id, price.subtotal, price.discount, price.shipping, price.total],
    );
    const order = toOrder(rows[0]);
    for (const line of lines) {
      await client.query(
        "INSERT INTO order_items (order_id, product_id, quantity, unit_price_cents) VALUES ($1, $2, $3, $4)",
        [order.id, line.productId, line.quantity, line.unitPriceCents],
      );
    }
    return { ...order, items: lines };
  });
}

function cancelOrder(user, id) {
  return db.transaction(async (client) => {
    const order = await loadOrder(client, user, id);
    const { rowCount } = await client.query(
      "UPDATE orders SET status = 'cancelled' WHERE id = $1 AND status = 'placed'",
      [id],
    );
    if (rowCount === 0) throw new HttpError(409, `Order is already ${order.status}`);
    await stock.release(client, order.items);
    return { ...order, status: "cancelled" };
  });
}

module.exports = { listOrders, getOrder, placeOrder, cancelOrder };
