export class Timer {
  private elapsed = 0;

  constructor(private readonly period: number) {}

  /** Says whether the period is over, and if so starts again. */
  tick(seconds: number): boolean {
    this.elapsed += seconds;
    const isOver = this.elapsed > this.period;
    if (isOver) this.elapsed = 0;
    return isOver;
  }
}
