import { testCases } from "golden-assay/jest";

testCases(__dirname);
