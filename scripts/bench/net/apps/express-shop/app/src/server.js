const app = require("./app");
const db = require("./db");

const port = Number(process.env.PORT) || 3000;
const server = app.listen(port, (err) => {
  if (err) throw err;
  console.log(`Shop listening on port ${port}`);
});

process.on("SIGTERM", () => server.close(() => db.close()));
