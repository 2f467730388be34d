const { HttpError } = require("../errors");

const UNIQUE_VIOLATION = "23505";

function unknownRoute(req, res, next) {
  next(new HttpError(404, `No route for ${req.method} ${req.path}`));
}

function errorHandler(err, req, res, next) {
  if (res.headersSent) return next(err);
  if (err instanceof HttpError) {
    if (err.status === 401) res.set("WWW-Authenticate", "Bearer");
    return res.status(err.status).json({ error: err.message, details: err.details });
  }
  if (err.type === "entity.parse.failed") return res.status(400).json({ error: "Malformed JSON" });
  if (err.expose) return res.status(err.status).json({ error: err.message });
  if (err.code === UNIQUE_VIOLATION) return res.status(409).json({ error: "Already exists" });

  console.error(`${req.method} ${req.originalUrl} failed:`, err.message);
  res.status(500).json({ error: "Internal server error" });
}

module.exports = { errorHandler, unknownRoute };
