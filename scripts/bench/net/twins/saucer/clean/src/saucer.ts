import type { Motion } from "./types";

const SCREEN = 1024;
const SPEED = 150;

const wrap = (x: number): number => x - SCREEN * Math.floor(x / SCREEN);

/** The direction is 1 for rightward, and -1 for leftward. */
export function launch(direction: number): Motion {
  return { x: 0, y: Math.random() * SCREEN, dx: direction * SPEED, dy: 0 };
}

export function fly(saucer: Motion, seconds: number): Motion {
  return { ...saucer, x: wrap(saucer.x + saucer.dx * seconds) };
}
