// Runs `assay` straight from src/, so that the suites in texttests/ never meet a stale build.
const fs = require("node:fs");
const { transformSync } = require("esbuild");

require.extensions[".ts"] = (module, file) =>
  module._compile(
    transformSync(fs.readFileSync(file, "utf8"), { loader: "ts", format: "cjs", target: "node20" }).code,
    file,
  );

require("../src/cli/main.ts");
