const [count] = process.argv.slice(2);
console.log(`pid ${process.pid}`);
console.log(`${count} parcels, ${count / 3} each`);
console.log(require("fs").readFileSync(0, "utf8") + process.env.SHOP);
require("fs").writeFileSync("ledger.csv", `parcels,${count}\n`);
if (count === "0") {
  console.error("no parcels");
  process.exitCode = 3;
}
