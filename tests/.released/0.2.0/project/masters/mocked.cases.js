const { cases, spy } = require("golden-assay");
const { remove } = require("../src/articles");

module.exports = cases({
  run: ({ id, user }) => remove(id, user),
  mock: { "../src/db": (input) => spy("db", { find: async () => input.row }) },
  examples: { own: { id: 1, user: "ann", row: { owner: "ann" } } },
});
