import { InputError } from "../common/input-error";
import { requireWithinLimit } from "../common/limits";
import type { Course, Point } from "./geometry";
import type { Model } from "./roster";
import type { MovementRules, Stage } from "./rules";
import { MoveRefusedError, Skirmish, type Measurement } from "./skirmish";
import { validList, validObject } from "./validate";

export type Command =
  | { readonly type: "move-to"; readonly model: string; readonly to: Point }
  | { readonly type: "move-by"; readonly model: string; readonly course: Course }
  | { readonly type: "distance"; readonly model: string; readonly target: Point | string }
  | { readonly type: "next-phase" | "next-turn" };

export interface Script {
  readonly players: number;
  readonly models: readonly Model[];
  readonly commands: readonly Command[];
}

export type MovementEvent =
  | ({ readonly type: "phase" } & Stage)
  | ({ readonly type: "move" | "refused" } & Stage & Measurement)
  /** `target` is the model that was measured to, or `null` for a point. */
  | ({ readonly type: "distance"; readonly target: string | null } & Stage & Measurement);

export interface MovementLog {
  readonly rules: MovementRules;
  readonly players: number;
  /** As they stood at the start. */
  readonly models: readonly Model[];
  readonly events: readonly MovementEvent[];
}

/** A log whose events may be made as they are read, and so be read only once. */
export interface RunningLog extends Omit<MovementLog, "events"> {
  readonly events: Iterable<MovementEvent>;
}

/** Plays a script to its end. A refused move is an event, not an error. `rules` is `published` by default. */
export function playScript(script: Script, rules?: MovementRules): MovementLog {
  const log = startScript(script, rules);
  return { ...log, events: [...log.events] };
}

export function startScript(script: Script, rules?: MovementRules): RunningLog {
  const { players, models, commands } = validObject("the script", script);
  const skirmish = new Skirmish({ players, models, rules });
  requireWithinLimit(validList("commands", commands).length, "rows");
  return { rules: skirmish.rules, players: skirmish.players, models, events: playEach(commands, skirmish) };
}

function* playEach(commands: readonly Command[], skirmish: Skirmish): Generator<MovementEvent> {
  for (const command of commands) yield play(validObject("a command", command), skirmish);
}

function play(command: Command, skirmish: Skirmish): MovementEvent {
  switch (command.type) {
    case "move-to":
      return attempt(skirmish.stage, () => skirmish.moveTo(command.model, command.to));
    case "move-by":
      return attempt(skirmish.stage, () => skirmish.moveBy(command.model, command.course));
    case "distance": {
      const measurement = skirmish.measure(command.model, command.target);
      const target = typeof command.target === "string" ? command.target : null;
      return { type: "distance", ...skirmish.stage, ...measurement, target };
    }
    case "next-phase":
      return { type: "phase", ...skirmish.nextPhase() };
    case "next-turn":
      return { type: "phase", ...skirmish.nextTurn() };
    default:
      throw new InputError("a command's type must be move-to, move-by, distance, next-phase or next-turn");
  }
}

function attempt(stage: Stage, move: () => Measurement): MovementEvent {
  try {
    return { type: "move", ...stage, ...move() };
  } catch (error) {
    if (!(error instanceof MoveRefusedError)) throw error;
    return { type: "refused", ...stage, ...error.move };
  }
}
