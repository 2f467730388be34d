const { HttpError } = require("../errors");

async function percentOff(client, code) {
  if (!code) return 0;
  const { rows } = await client.query("SELECT * FROM coupons WHERE code = $1", [code]);
  const coupon = rows[0];
  if (!coupon) throw new HttpError(422, "Unknown coupon");
  if (coupon.expires_at && coupon.expires_at < new Date()) throw new HttpError(422, "Coupon has expired");
  return coupon.percent_off;
}

module.exports = { percentOff };
