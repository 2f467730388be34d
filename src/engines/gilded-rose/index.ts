export { InputError } from "../common/input-error";
export { printDays } from "./print";
export { readStock } from "./read";
export type { Item, RuleSet } from "./rules";
export { type Day, nextDay, simulate } from "./simulate";
