import { distanceBetween } from "./geometry";
import type { Measurement, ModelSetup, Point } from "./script";

const ROUNDING = 1e-9;

export class Model {
  readonly name: string;
  private readonly allowance: number;
  private place: Point;
  private used = 0;

  constructor({ name, movement, position }: ModelSetup) {
    this.name = name;
    this.allowance = movement;
    this.place = [...position];
  }

  get position(): Point {
    return [...this.place];
  }

  /** Says whether it went. */
  moveTo(to: Point): boolean {
    const distance = distanceBetween(this.place, to);
    if (distance + this.used > this.allowance + ROUNDING) return false;
    this.place = [...to];
    this.used += distance;
    return true;
  }

  rest(): void {
    this.used = 0;
  }

  measure(from: Point, to: Point): Measurement {
    const distance = distanceBetween(from, to);
    return { model: this.name, from, to, distance, used: this.used, left: this.allowance - this.used };
  }
}
