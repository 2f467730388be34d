const db = require("../db");
const { HttpError } = require("../errors");
const { priceOrder } = require("../pricing");
const orderRepository = require("../repositories/orders");
const productRepository = require("../repositories/products");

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

async function couponPercent(client, code) {
  if (!code) return 0;
  const { rows } = await client.query("SELECT * FROM coupons WHERE code = $1", [code]);
  const coupon = rows[0];
  if (!coupon) throw new HttpError(422, "Unknown coupon");
  if (coupon.expires_at && coupon.expires_at < new Date()) throw new HttpError(422, "Coupon has expired");
  return coupon.percent_off;
}

async function reserve(client, { productId, quantity }) {
  const products = productRepository(client);
  const product = await products.lock(productId);
  if (!product || product.archived) throw new HttpError(422, `Product ${productId} is not for sale`);
  if (product.stock < quantity) throw new HttpError(409, `Only ${product.stock} of ${product.name} left`);
  await products.setStock(productId, product.stock - quantity);
  return { productId, quantity, unitPriceCents: product.price_cents };
}

async function loadOrder(client, user, id) {
  const orders = orderRepository(client);
  const row = await orders.find(id);
  // Someone else's order looks the same as one that does not exist.
  if (!row || (row.user_id !== user.id && user.role !== "admin")) throw new HttpError(404, "Order not found");
  const items = await orders.itemsOf(id);
  return { ...toOrder(row), items: items.map(toLine) };
}

async function listOrders(user, { limit, offset }) {
  const rows = await orderRepository(db).listFor(user.id, limit, offset);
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

    const price = priceOrder(lines, percentOff);
    const order = toOrder(await orderRepository(client).insert(user.id, price, lines));
    return { ...order, items: lines };
  });
}

function cancelOrder(user, id) {
  return db.transaction(async (client) => {
    const order = await loadOrder(client, user, id);
    const cancelled = await orderRepository(client).cancel(id);
    if (!cancelled) throw new HttpError(409, `Order is already ${order.status}`);
    for (const { productId, quantity } of order.items) {
      await productRepository(client).restock(productId, quantity);
    }
    return { ...order, status: "cancelled" };
  });
}

module.exports = { listOrders, getOrder, placeOrder, cancelOrder };
