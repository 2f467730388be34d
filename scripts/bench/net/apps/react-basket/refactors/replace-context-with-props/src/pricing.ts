import type { Line } from "./useBasket";

const BULK_QUANTITY = 6;
const BULK_DISCOUNT = 0.1;
const FREE_DELIVERY_FROM = 4000;
const DELIVERY_FEE = 395;

export const formatPrice = (pence: number) => `£${(pence / 100).toFixed(2)}`;

export function calculateTotals(lines: Line[]) {
  let count = 0;
  let subtotal = 0;
  let discount = 0;
  for (const { product, quantity } of lines) {
    count += quantity;
    subtotal += product.price * quantity;
    if (quantity >= BULK_QUANTITY) discount += Math.round(product.price * quantity * BULK_DISCOUNT);
  }
  const delivery = count === 0 || subtotal - discount >= FREE_DELIVERY_FROM ? 0 : DELIVERY_FEE;
  return { count, subtotal, discount, delivery, total: subtotal - discount + delivery };
}
