export { cases, type Cases, type Config } from "./core/cases";
export { printer, type Printer } from "./core/print/printers";
export { roundNumbers, scrubDates, scrubGuids, scrubPattern, type Scrubber } from "./core/scrub";
export { scrubFields, sortList } from "./core/scrub-fields";
export { scrubPaths } from "./run/scrub-paths";
export { calls, type Calls } from "./run/calls/calls";
export { spy, type Spy } from "./run/calls/spy";
