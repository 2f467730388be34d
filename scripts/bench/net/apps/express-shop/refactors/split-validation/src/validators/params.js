const { HttpError } = require("../errors");

const DEFAULT_LIMIT = 20;
const MAX_LIMIT = 100;

function parseId(value) {
  if (!/^[1-9]\d{0,8}$/.test(value)) throw new HttpError(400, "Invalid id");
  return Number(value);
}

function parsePaging(query) {
  const page = Math.max(parseInt(query.page, 10) || 1, 1);
  const limit = Math.min(Math.max(parseInt(query.limit, 10) || DEFAULT_LIMIT, 1), MAX_LIMIT);
  return { page, limit, offset: (page - 1) * limit };
}

module.exports = { parseId, parsePaging };
