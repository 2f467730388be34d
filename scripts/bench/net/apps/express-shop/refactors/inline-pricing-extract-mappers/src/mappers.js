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

module.exports = { toProduct, toOrder, toLine };
