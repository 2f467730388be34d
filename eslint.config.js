const js = require("@eslint/js");
const { defineConfig } = require("eslint/config");
const globals = require("globals");
const typescript = require("typescript-eslint");

// A folder may import from its own layer and those below it.
const layers = [["cli", "jest"], ["workflows", "report"], ["suites", "run", "store"], ["core"]];

function forbidImports(folders, forbidden, message) {
  const regex = `^(\\.\\./)+(${forbidden.join("|")})(/|$)`;
  return {
    files: folders.map((folder) => `src/${folder}/**/*.ts`),
    ignores: ["**/*.test.ts"],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex, message }] }] },
  };
}

module.exports = defineConfig(
  { ignores: ["dist", "coverage", "tests/.released"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["**/*.ts"], extends: [typescript.configs.strict] },
  {
    files: ["src/**/*.ts"],
    ignores: ["**/*.test.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: "tsconfig.build.json" } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  // A library is required where it is first needed, because start-up time is most of a verdict.
  { files: ["**/*.ts"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  ...layers
    .slice(1)
    .map((layer, index) => forbidImports(layer, layers.slice(0, index + 1).flat(), "Imports run one way.")),
  forbidImports(["engines"], layers.flat(), "Engines know nothing of the harness."),
);
