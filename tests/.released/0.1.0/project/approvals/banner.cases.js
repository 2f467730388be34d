const { cases } = require("golden-assay");

module.exports = cases({
  run: async () => {
    require("../src/banner.js");
    return "";
  },
  examples: { output: null },
});
