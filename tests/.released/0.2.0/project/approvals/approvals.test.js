const { testCases } = require("golden-assay/jest");

testCases(__dirname);
