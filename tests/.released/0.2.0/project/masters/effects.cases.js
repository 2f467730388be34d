const fs = require("node:fs");
const { cases } = require("golden-assay");

module.exports = cases({
  effects: "contained",
  clock: "virtual",
  async run(name) {
    await new Promise((done) => setTimeout(done, 5000));
    fs.writeFileSync(`data/${name}.txt`, String(Date.now()));
    return fs.readFileSync(`data/${name}.txt`, "utf8");
  },
  examples: { stamp: "stamp" },
});
