export { checkTextTests, judgeBrokenSuite } from "./check";
export { checkTest } from "./judge-test";
export { openSuite, wantedTests } from "./open-suite";
