const { createHash } = require("node:crypto");
const db = require("../db");

async function findByToken(token) {
  const hash = createHash("sha256").update(token).digest("hex");
  const { rows } = await db.query(
    "SELECT id, email, role FROM users WHERE token_hash = $1 AND disabled = false",
    [hash],
  );
  return rows[0] ?? null;
}

module.exports = { findByToken };
