// Ten steps of 0.1 add up to 0.9999999999999999. Timers forgive that, and so follow exact arithmetic.
const ROUNDING_ERROR = 1e-9;

export function isOver(timer: number, seconds: number): boolean {
  return timer > seconds + ROUNDING_ERROR;
}

export function hasReached(timer: number, seconds: number): boolean {
  return !isOver(seconds, timer);
}

export function wholePart(value: number): number {
  return Math.floor(value + ROUNDING_ERROR);
}
