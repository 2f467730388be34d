export { cases, type Cases } from "./core/cases";
export { roundNumbers, scrubDates, scrubGuids, scrubPattern, type Scrubber } from "./core/scrub";
