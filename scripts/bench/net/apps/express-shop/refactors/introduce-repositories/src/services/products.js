const db = require("../db");
const { HttpError } = require("../errors");
const productRepository = require("../repositories/products");

const products = productRepository(db);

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
  const rows = await products.list({ category, limit, offset });
  return rows.map(toProduct);
}

async function getProduct(id) {
  const row = await products.findActive(id);
  if (!row) throw new HttpError(404, "Product not found");
  return toProduct(row);
}

async function createProduct({ sku, name, category, priceCents, stock }) {
  const row = await products.insert({ sku, name, category, priceCents, stock });
  return toProduct(row);
}

// Past orders refer to products, so they are never deleted.
async function archiveProduct(id) {
  const found = await products.archive(id);
  if (!found) throw new HttpError(404, "Product not found");
}

module.exports = { listProducts, getProduct, createProduct, archiveProduct };
