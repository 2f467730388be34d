// Imports run one way. This sees types and lazy `require` calls too.
const LAYERS = [
  ["cli", "runners"],
  ["report"],
  ["workflows"],
  ["search", "practice"],
  ["suites"],
  ["run"],
  ["store"],
  ["core"],
];

const inside = (folders) => `^src/(${folders.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    forbid("no-circle", {}, { circular: true }),
    ...LAYERS.slice(1).map((layer, index) =>
      forbid(
        "imports-run-one-way",
        { path: inside(layer) },
        { path: inside(LAYERS.slice(0, index + 1).flat()) },
      ),
    ),
    forbid("engines-know-no-harness", { path: inside(["engines"]) }, { path: inside(LAYERS.flat()) }),
    forbid(
      "exercises-know-no-harness",
      { path: inside(["practice"]) },
      { path: inside(["search", "suites", "run", "store"]) },
    ),
    forbid(
      "only-init-knows-the-kinds-of-suite",
      { path: "^src/", pathNot: inside(["suites", "workflows/init"]) },
      { path: inside(["suites/functions", "suites/texttest"]) },
    ),
  ],
  options: {
    exclude: "\\.test\\.ts$",
    doNotFollow: "node_modules",
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
  },
};
