const db = require("./db");

exports.remove = async (id, user) => {
  const article = await db.find(id);
  if (article.owner !== user) return "refused";
  await db.remove(id);
  return "removed";
};
