const { HttpError } = require("./errors");

const DEFAULT_LIMIT = 20;
const MAX_LIMIT = 100;
const MAX_QUANTITY = 10;

const isCount = (value) => Number.isInteger(value) && value >= 0;

function assertValid(problems) {
  if (problems.length > 0) throw new HttpError(422, "Validation failed", problems);
}

function parseId(value) {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new HttpError(400, "Invalid id");
  return Number(value);
}

function parsePaging(query) {
  const page = Math.max(parseInt(query.page, 10) || 1, 1);
  const limit = Math.min(Math.max(parseInt(query.limit, 10) || DEFAULT_LIMIT, 1), MAX_LIMIT);
  return { page, limit, offset: (page - 1) * limit };
}

function validateProduct(body = {}) {
  const { sku, name, priceCents, category = "general", stock = 0 } = body;
  const problems = [];
  if (typeof sku !== "string" || !/^[A-Z]{3}-\d{3}$/.test(sku)) problems.push("sku must look like ABC-123");
  if (typeof name !== "string" || !name.trim()) problems.push("name is required");
  if (!isCount(priceCents)) problems.push("priceCents must be a whole number");
  if (!isCount(stock)) problems.push("stock must be a whole number");
  assertValid(problems);
  return { sku, name: name.trim(), category, priceCents, stock };
}

function validateOrder(body = {}) {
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

module.exports = { parseId, parsePaging, validateProduct, validateOrder };
