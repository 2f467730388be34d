const fs = require("node:fs");

exports.note = (line) => {
  fs.appendFileSync("data/ledger.txt", `${line}\n`);
  return fs.readFileSync("data/ledger.txt", "utf8");
};
exports.drop = () => fs.unlinkSync("data/missing.txt");
exports.nest = () => fs.writeFileSync("data/no/such.txt", "x");
exports.region = () => process.env.DEPOT_REGION ?? "nowhere";
exports.later = async () => {
  await new Promise((done) => setImmediate(done));
  return "done";
};
exports.saved = async () => {
  await fs.promises.writeFile("data/saved.txt", "kept");
  return fs.promises.readFile("data/saved.txt", "utf8");
};
