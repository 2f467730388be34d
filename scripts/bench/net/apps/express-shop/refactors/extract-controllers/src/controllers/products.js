const products = require("../services/products");
const { parseId, parsePaging, validateProduct } = require("../validation");

exports.list = async (req, res) => {
  const paging = parsePaging(req.query);
  const data = await products.listProducts(req.query.category, paging);
  res.json({ data, page: paging.page, limit: paging.limit });
};

exports.show = async (req, res) => {
  res.json(await products.getProduct(parseId(req.params.id)));
};

exports.create = async (req, res) => {
  const product = await products.createProduct(validateProduct(req.body));
  res.status(201).location(`/products/${product.id}`).json(product);
};

exports.archive = async (req, res) => {
  await products.archiveProduct(parseId(req.params.id));
  res.status(204).end();
};
