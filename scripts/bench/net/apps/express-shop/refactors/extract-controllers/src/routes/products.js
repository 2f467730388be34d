const { Router } = require("express");
const { authenticate, requireRole } = require("../middleware/auth");
const controller = require("../controllers/products");

const router = Router();

router.get("/", controller.list);
router.get("/:id", controller.show);
router.post("/", authenticate, requireRole("admin"), controller.create);
router.delete("/:id", authenticate, requireRole("admin"), controller.archive);

module.exports = router;
