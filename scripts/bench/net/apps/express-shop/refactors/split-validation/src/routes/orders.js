const { Router } = require("express");
const orders = require("../services/orders");
const { parseId, parsePaging } = require("../validators/params");
const { parseOrder } = require("../validators/order");

const router = Router();

router.get("/", async (req, res) => {
  const paging = parsePaging(req.query);
  const data = await orders.listOrders(req.user, paging);
  res.json({ data, page: paging.page, limit: paging.limit });
});

router.get("/:id", async (req, res) => {
  res.json(await orders.getOrder(req.user, parseId(req.params.id)));
});

router.post("/", async (req, res) => {
  const order = await orders.placeOrder(req.user, parseOrder(req.body));
  res.status(201).location(`/orders/${order.id}`).json(order);
});

router.post("/:id/cancel", async (req, res) => {
  res.json(await orders.cancelOrder(req.user, parseId(req.params.id)));
});

module.exports = router;
