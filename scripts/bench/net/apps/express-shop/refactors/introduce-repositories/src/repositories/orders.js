module.exports = (client) => ({
  async find(id) {
    const { rows } = await client.query("SELECT * FROM orders WHERE id = $1", [id]);
    return rows[0];
  },

  async itemsOf(id) {
    const { rows } = await client.query("SELECT * FROM order_items WHERE order_id = $1 ORDER BY id", [id]);
    return rows;
  },

  async listFor(userId, limit, offset) {
    const { rows } = await client.query(
      "SELECT * FROM orders WHERE user_id = $1 ORDER BY id DESC LIMIT $2 OFFSET $3",
      [userId, limit, offset],
    );
    return rows;
  },

  async insert(userId, price, lines) {
    const { rows } = await client.query(
      "INSERT INTO orders (user_id, subtotal_cents, discount_cents, shipping_cents, total_cents) " +
        "VALUES ($1, $2, $3, $4, $5) RETURNING *",
      [userId, price.subtotal, price.discount, price.shipping, price.total],
    );
    for (const line of lines) {
      await client.query(
        "INSERT INTO order_items (order_id, product_id, quantity, unit_price_cents) VALUES ($1, $2, $3, $4)",
        [rows[0].id, line.productId, line.quantity, line.unitPriceCents],
      );
    }
    return rows[0];
  },

  async cancel(id) {
    const { rowCount } = await client.query(
      "UPDATE orders SET status = 'cancelled' WHERE id = $1 AND status = 'placed'",
      [id],
    );
    return rowCount !== 0;
  },
});
