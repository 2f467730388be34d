const { Router } = require("express");
const controller = require("../controllers/orders");

const router = Router();

router.get("/", controller.list);
router.get("/:id", controller.show);
router.post("/", controller.create);
router.post("/:id/cancel", controller.cancel);

module.exports = router;
