const orders = require("../services/orders");
const { parseId, parsePaging, validateOrder } = require("../validation");

exports.list = async (req, res) => {
  const paging = parsePaging(req.query);
  const data = await orders.listOrders(req.user, paging);
  res.json({ data, page: paging.page, limit: paging.limit });
};

exports.show = async (req, res) => {
  res.json(await orders.getOrder(req.user, parseId(req.params.id)));
};

exports.create = async (req, res) => {
  const order = await orders.placeOrder(req.user, validateOrder(req.body));
  res.status(201).location(`/orders/${order.id}`).json(order);
};

exports.cancel = async (req, res) => {
  res.json(await orders.cancelOrder(req.user, parseId(req.params.id)));
};
