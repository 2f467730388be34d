export { InputError } from "../common/input-error";
export { type Game, scoreGame } from "./game";
export { printSheet } from "./print-sheet";
export { readGames } from "./read";
export type { Frame, RuleSet, Score } from "./rules";
