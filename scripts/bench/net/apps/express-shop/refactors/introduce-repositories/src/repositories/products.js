module.exports = (client) => ({
  async list({ category, limit, offset }) {
    const filter = category ? " AND category = $3" : "";
    const { rows } = await client.query(
      `SELECT * FROM products WHERE archived = false${filter} ORDER BY name LIMIT $1 OFFSET $2`,
      category ? [limit, offset, category] : [limit, offset],
    );
    return rows;
  },

  async findActive(id) {
    const { rows } = await client.query("SELECT * FROM products WHERE id = $1 AND archived = false", [id]);
    return rows[0];
  },

  async lock(id) {
    const { rows } = await client.query("SELECT * FROM products WHERE id = $1 FOR UPDATE", [id]);
    return rows[0];
  },

  async insert({ sku, name, category, priceCents, stock }) {
    const { rows } = await client.query(
      "INSERT INTO products (sku, name, category, price_cents, stock) VALUES ($1, $2, $3, $4, $5) RETURNING *",
      [sku, name, category, priceCents, stock],
    );
    return rows[0];
  },

  async archive(id) {
    const { rowCount } = await client.query("UPDATE products SET archived = true WHERE id = $1", [id]);
    return rowCount !== 0;
  },

  async setStock(id, stock) {
    await client.query("UPDATE products SET stock = $1 WHERE id = $2", [stock, id]);
  },

  async restock(id, quantity) {
    await client.query("UPDATE products SET stock = stock + $1 WHERE id = $2", [quantity, id]);
  },
});
