const { HttpError } = require("../errors");

async function reserveOne(client, { productId, quantity }) {
  const { rows } = await client.query("SELECT * FROM products WHERE id = $1 FOR UPDATE", [productId]);
  const product = rows[0];
  if (!product || product.archived) throw new HttpError(422, `Product ${productId} is not for sale`);
  if (product.stock < quantity) throw new HttpError(409, `Only ${product.stock} of ${product.name} left`);
  await client.query("UPDATE products SET stock = $1 WHERE id = $2", [product.stock - quantity, productId]);
  return { productId, quantity, unitPriceCents: product.price_cents };
}

async function reserve(client, items) {
  const lines = [];
  for (const item of items) lines.push(await reserveOne(client, item));
  return lines;
}

async function release(client, lines) {
  for (const { productId, quantity } of lines) {
    await client.query("UPDATE products SET stock = stock + $1 WHERE id = $2", [quantity, productId]);
  }
}

module.exports = { reserve, release };
