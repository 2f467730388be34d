export { cases, type Cases } from "./core/cases";
export { roundNumbers, scrubDates, scrubGuids, scrubPattern, type Scrubber } from "./core/scrub";
export { scrubFields } from "./core/scrub-fields";
export { scrubPaths } from "./run/scrub-paths";
export { calls, type Calls } from "./run/calls/calls";
export { spy, type Spy } from "./run/calls/spy";
