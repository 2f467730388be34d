export { InputError } from "../common/input-error";
export type { Course, Direction, Point } from "./geometry";
export { printLog } from "./print";
export { readScript } from "./read";
export type { Model } from "./roster";
export type { MovementRules, Phase, Stage } from "./rules";
export { playScript, type Command, type MovementEvent, type MovementLog, type Script } from "./script";
export { MoveRefusedError, Skirmish, type Measurement, type SkirmishSetup } from "./skirmish";
