export const SCREEN_SIZE = 1024;

/** A place on the screen. `x` grows rightward and `y` downward. */
export interface Place {
  readonly x: number;
  readonly y: number;
}

/** Units a second. */
export interface Velocity {
  readonly dx: number;
  readonly dy: number;
}

export interface Motion extends Place, Velocity {}

export function wrapped(coordinate: number): number {
  return ((coordinate % SCREEN_SIZE) + SCREEN_SIZE) % SCREEN_SIZE;
}

export function moved<Body extends Motion>(body: Body, seconds: number): Body {
  return { ...body, x: wrapped(body.x + body.dx * seconds), y: wrapped(body.y + body.dy * seconds) };
}

export function motionOf({ x, y, dx, dy }: Motion): Motion {
  return { x, y, dx, dy };
}

/** `angle` is in radians, clockwise from rightward. */
export function velocityAt(angle: number, speed: number): Velocity {
  return { dx: speed * Math.cos(angle), dy: speed * Math.sin(angle) };
}

export function angleBetween(from: Place, to: Place): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function distanceBetween(from: Place, to: Place): number {
  const across = to.x - from.x;
  const down = to.y - from.y;
  return Math.sqrt(across * across + down * down);
}
