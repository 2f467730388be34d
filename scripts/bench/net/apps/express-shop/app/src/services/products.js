const db = require("../db");
const { HttpError } = require("../errors");

function toProduct(row) {
  return {
    id: row.id,
    sku: row.sku,
    name: row.name,
    category: row.category,
    priceCents: row.price_cents,
    inStock: row.stock > 0,
  };
}

async function listProducts(category, { limit, offset }) {
  const params = [limit, offset];
  let where = "archived = false";
  if (category) {
    params.push(category);
    where += " AND category = $3";
  }
  const sql = `SELECT * FROM products WHERE ${where} ORDER BY name LIMIT $1 OFFSET $2`;
  const { rows } = await db.query(sql, params);
  return rows.map(toProduct);
}

async function getProduct(id) {
  const { rows } = await db.query("SELECT * FROM products WHERE id = $1 AND archived = false", [id]);
  if (rows.length === 0) throw new HttpError(404, "Product not found");
  return toProduct(rows[0]);
}

async function createProduct({ sku, name, category, priceCents, stock }) {
  const { rows } = await db.query(
    "INSERT INTO products (sku, name, category, price_cents, stock) VALUES ($1, $2, $3, $4, $5) RETURNING *",
    [sku, name, category, priceCents, stock],
  );
  return toProduct(rows[0]);
}

// Past orders refer to products, so they are never deleted.
async function archiveProduct(id) {
  const { rowCount } = await db.query("UPDATE products SET archived = true WHERE id = $1", [id]);
  if (rowCount === 0) throw new HttpError(404, "Product not found");
}

module.exports = { listProducts, getProduct, createProduct, archiveProduct };
