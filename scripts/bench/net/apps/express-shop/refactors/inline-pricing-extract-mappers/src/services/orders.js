const db = require("../db");
const { HttpError } = require("../errors");
const { toLine, toOrder } = require("../mappers");

const SHIPPING_CENTS = 495;
const FREE_SHIPPING_FROM_CENTS = 5000;

async function couponPercent(client, code) {
  if (!code) return 0;
  const { rows } = await client.query("SELECT * FROM coupons WHERE code = $1", [code]);
  const coupon = rows[0];
  if (!coupon) throw new HttpError(422, "Unknown coupon");
  if (coupon.expires_at && coupon.expires_at < new Date()) throw new HttpError(422, "Coupon has expired");
  return coupon.percent_off;
}

async function reserve(client, { productId, quantity }) {
  const { rows } = await client.query("SELECT * FROM products WHERE id = $1 FOR UPDATE", [productId]);
  const product = rows[0];
  if (!product || product.archived) throw new HttpError(422, `Product ${productId} is not for sale`);
  if (product.stock < quantity) throw new HttpError(409, `Only ${product.stock} of ${product.name} left`);
  await client.query("UPDATE products SET stock = $1 WHERE id = $2", [product.stock - quantity, productId]);
  return { productId, quantity, unitPriceCents: product.price_cents };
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
    const percentOff = await couponPercent(client, couponCode);
    const lines = [];
    for (const item of items) lines.push(await reserve(client, item));

    const subtotal = lines.reduce((sum, line) => sum + line.unitPriceCents * line.quantity, 0);
    const discount = Math.round((subtotal * percentOff) / 100);
    const goods = subtotal - discount;
    const shipping = goods >= FREE_SHIPPING_FROM_CENTS ? 0 : SHIPPING_CENTS;
    const { rows } = await client.query(
      "INSERT INTO orders (user_id, subtotal_cents, discount_cents, shipping_cents, total_cents) " +
        "VALUES ($1, $2, $3, $4, $5) RETURNING *",
      [user.id, subtotal, discount, shipping, goods + shipping],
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
    for (const { productId, quantity } of order.items) {
      await client.query("UPDATE products SET stock = stock + $1 WHERE id = $2", [quantity, productId]);
    }
    return { ...order, status: "cancelled" };
  });
}

module.exports = { listOrders, getOrder, placeOrder, cancelOrder };
