const { Router } = require("express");
const { authenticate, requireRole } = require("../middleware/auth");
const products = require("../services/products");
const { parseId, parsePaging, validateProduct } = require("../validation");

const router = Router();

router.get("/", async (req, res) => {
  const paging = parsePaging(req.query);
  const data = await products.listProducts(req.query.category, paging);
  res.json({ data, page: paging.page, limit: paging.limit });
});

router.get("/:id", async (req, res) => {
  res.json(await products.getProduct(parseId(req.params.id)));
});

router.post("/", authenticate, requireRole("admin"), async (req, res) => {
  const product = await products.createProduct(validateProduct(req.body));
  res.status(201).location(`/products/${product.id}`).json(product);
});

router.delete("/:id", authenticate, requireRole("admin"), async (req, res) => {
  await products.archiveProduct(parseId(req.params.id));
  res.status(204).end();
});

module.exports = router;
