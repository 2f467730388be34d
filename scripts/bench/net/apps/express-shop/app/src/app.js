const express = require("express");
const { authenticate } = require("./middleware/auth");
const { errorHandler, unknownRoute } = require("./middleware/error-handler");
const ordersRouter = require("./routes/orders");
const productsRouter = require("./routes/products");

const app = express();

app.disable("x-powered-by");
app.use(express.json({ limit: "50kb" }));

app.get("/health", (req, res) => res.json({ status: "ok" }));
app.use("/products", productsRouter);
app.use("/orders", authenticate, ordersRouter);

app.use(unknownRoute);
app.use(errorHandler);

module.exports = app;
