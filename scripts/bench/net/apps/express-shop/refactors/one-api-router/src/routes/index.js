const { Router } = require("express");
const ordersRouter = require("./orders");
const productsRouter = require("./products");

const router = Router();

router.get("/health", (req, res) => res.json({ status: "ok" }));
router.use("/products", productsRouter);
router.use("/orders", ordersRouter);

module.exports = router;
