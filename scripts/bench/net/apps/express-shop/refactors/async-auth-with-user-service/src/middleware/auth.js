const { HttpError } = require("../errors");
const users = require("../services/users");

async function authenticate(req, res, next) {
  const [scheme, token] = (req.get("authorization") || "").split(" ");
  if (scheme !== "Bearer" || !token) throw new HttpError(401, "Missing bearer token");

  const user = await users.findByToken(token);
  if (!user) throw new HttpError(401, "Invalid token");
  req.user = user;
  next();
}

function requireRole(role) {
  return (req, res, next) => {
    if (req.user.role !== role) return next(new HttpError(403, `Requires the ${role} role`));
    next();
  };
}

module.exports = { authenticate, requireRole };
