const db = require("./db");

exports.ownerOf = async (id, password) => {
  if (password.length < 4) throw new Error("too short");
  const [order, rate] = [await db.find(id), await fetch(`${process.env.RATES_URL}/rate`)];
  return `${order.owner} pays ${(await rate.json()).rate} (${rate.status})`;
};
