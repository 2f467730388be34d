const SHIPPING_CENTS = 495;
const FREE_SHIPPING_FROM_CENTS = 5000;

function priceOrder(lines, percentOff = 0) {
  let subtotal = 0;
  for (const line of lines) subtotal += line.unitPriceCents * line.quantity;

  const discount = Math.round((subtotal * percentOff) / 100);
  const shipping = subtotal - discount >= FREE_SHIPPING_FROM_CENTS ? 0 : SHIPPING_CENTS;
  return { subtotal, discount, shipping, total: subtotal - discount + shipping };
}

module.exports = { priceOrder };
