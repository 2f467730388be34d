// What a game shows to the world.

/** A place and a velocity, in units a second. `x` grows rightward and `y` downward. */
export interface Motion {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
}

/** Tells of an event, with the motion of whatever it happened to. */
export type Report = (event: string, motion: Motion) => void;

export interface Game {
  /** Runs one step of this length. */
  update(seconds: number): void;
  /** Undefined while the saucer is away. */
  saucer(): Motion | undefined;
}
