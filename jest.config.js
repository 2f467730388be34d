/** @type {import("jest").Config} */
module.exports = {
  roots: ["<rootDir>/src", "<rootDir>/approvals", "<rootDir>/texttests", "<rootDir>/tests"],
  testMatch: ["**/*.test.ts"],
  modulePathIgnorePatterns: ["<rootDir>/tests/.released"],
  transform: { "\\.ts$": "ts-jest" },
  moduleNameMapper: {
    "^golden-assay$": "<rootDir>/src/index.ts",
    "^golden-assay/jest$": "<rootDir>/src/runners/jest/index.ts",
  },
  globalSetup: "<rootDir>/scripts/set-up.js",
  testTimeout: 300_000,
  // By default Jest would leave one core idle.
  maxWorkers: "100%",
  collectCoverageFrom: ["src/engines/**/*.ts"],
  coverageReporters: ["text"],
};
