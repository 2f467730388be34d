const { assertValid, isCount } = require("./common");

const MAX_QUANTITY = 10;

function parseOrder(body = {}) {
  const { items, coupon } = body;
  if (!Array.isArray(items) || items.length === 0) assertValid(["items must be a non-empty array"]);
  const problems = [];
  items.forEach((item, i) => {
    if (!isCount(item?.productId)) problems.push(`items[${i}].productId must be an id`);
    if (!Number.isInteger(item?.quantity) || item.quantity < 1 || item.quantity > MAX_QUANTITY) {
      problems.push(`items[${i}].quantity must be from 1 to ${MAX_QUANTITY}`);
    }
  });
  if (coupon !== undefined && typeof coupon !== "string") problems.push("coupon must be a string");
  assertValid(problems);
  return { items, couponCode: coupon?.trim().toUpperCase() };
}

module.exports = { parseOrder };
