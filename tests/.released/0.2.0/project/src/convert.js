const [unit, amount] = process.argv.slice(2);
if (unit !== "lb") {
  console.log("usage: convert lb N");
  process.exit(2);
}
console.log(`${(amount * 0.45).toFixed(1)} kg`);
