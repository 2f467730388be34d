// What goes into a game, and what comes out.

/** X grows east, Y grows south and Z grows up. */
export type Point = readonly [x: number, y: number, z: number];

export interface ModelSetup {
  readonly name: string;
  /** The allowance: how far it may move in one turn. */
  readonly movement: number;
  readonly position: Point;
}

export type Command =
  | { readonly type: "move-to"; readonly model: string; readonly to: Point }
  /** The target is a point, or a model's name. */
  | { readonly type: "distance"; readonly model: string; readonly target: Point | string }
  | { readonly type: "next-phase" | "next-turn" };

export interface Script {
  readonly players: number;
  readonly models: readonly ModelSetup[];
  readonly commands: readonly Command[];
}

export interface Stage {
  readonly turn: number;
  readonly player: number;
  readonly phase: string;
}

export interface Measurement {
  readonly model: string;
  readonly from: Point;
  readonly to: Point;
  readonly distance: number;
  /** How the model's allowance stands after the command. */
  readonly used: number;
  readonly left: number;
}

export type LogEntry =
  | ({ readonly type: "phase" } & Stage)
  | ({ readonly type: "move" | "refused" | "distance" } & Stage & Measurement);
