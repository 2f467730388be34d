const { assertValid, isCount } = require("./common");

function parseProduct(body = {}) {
  const { sku, name, priceCents, category = "general", stock = 0 } = body;
  const problems = [];
  if (typeof sku !== "string" || !/^[A-Z]{3}-\d{3}$/.test(sku)) problems.push("sku must look like ABC-123");
  if (typeof name !== "string" || !name.trim()) problems.push("name is required");
  if (!isCount(priceCents)) problems.push("priceCents must be a whole number");
  if (!isCount(stock)) problems.push("stock must be a whole number");
  assertValid(problems);
  return { sku, name: name.trim(), category, priceCents, stock };
}

module.exports = { parseProduct };
