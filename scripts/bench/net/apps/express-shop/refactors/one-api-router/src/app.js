const express = require("express");
const { errorHandler, unknownRoute } = require("./middleware/error-handler");
const routes = require("./routes");

const app = express();

app.disable("x-powered-by");
app.use(express.json({ limit: "50kb" }));

app.use(routes);
app.use(unknownRoute);
app.use(errorHandler);

module.exports = app;
