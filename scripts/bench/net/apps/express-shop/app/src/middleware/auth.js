const crypto = require("node:crypto");
const db = require("../db");
const { HttpError } = require("../errors");

function authenticate(req, res, next) {
  const [scheme, token] = (req.get("authorization") || "").split(" ");
  if (scheme !== "Bearer" || !token) return next(new HttpError(401, "Missing bearer token"));

  const hash = crypto.createHash("sha256").update(token).digest("hex");
  db.query("SELECT id, email, role FROM users WHERE token_hash = $1 AND disabled = false", [hash])
    .then(({ rows }) => {
      if (rows.length === 0) throw new HttpError(401, "Invalid token");
      req.user = rows[0];
      next();
    })
    .catch(next);
}

function requireRole(role) {
  return (req, res, next) => {
    if (req.user.role !== role) return next(new HttpError(403, `Requires the ${role} role`));
    next();
  };
}

module.exports = { authenticate, requireRole };
