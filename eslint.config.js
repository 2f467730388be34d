const js = require("@eslint/js");
const { defineConfig } = require("eslint/config");
const globals = require("globals");
const typescript = require("typescript-eslint");

module.exports = defineConfig(
  { ignores: ["dist", "coverage", "tests/.released"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["**/*.{ts,mts}"], extends: [typescript.configs.strict] },
  {
    files: ["src/**/*.{ts,mts}"],
    ignores: ["**/*.test.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: ["tsconfig.build.json", "src/report/html/browser/tsconfig.json"] },
    },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "no-sequences": ["error", { allowInParentheses: false }],
    },
  },
  { files: ["src/practice/*/start/src/*.ts"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  // The benchmark's applications are written for their own frameworks: React in a browser, and Nest.
  {
    files: ["scripts/bench/net/apps/{nest-clinic,react-basket}/**/*.{ts,tsx}"],
    extends: [typescript.configs.strict],
    languageOptions: { globals: globals.browser, parserOptions: { ecmaFeatures: { jsx: true } } },
    rules: { "@typescript-eslint/no-extraneous-class": ["error", { allowWithDecorator: true }] },
  },
  // A library is required where it is first needed, because start-up time is most of a verdict.
  { files: ["**/*.{ts,mts}"], rules: { "@typescript-eslint/no-require-imports": "off" } },
);
