export { InputError } from "../common/input-error";
export type { SaucerEvent } from "./events";
export { printTrace } from "./print";
export type { SaucerRules } from "./rules";
export type { SaucerSettings } from "./settings";
export { simulateSaucer, type SaucerTrace } from "./simulate";
