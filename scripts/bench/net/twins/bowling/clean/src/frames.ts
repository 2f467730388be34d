const PINS = 10;
export const FRAMES = 10;

export class Frame {
  readonly rolls: number[] = [];
  private standing = PINS;
  private cleared = false;

  constructor(private readonly number: number) {}

  get isFull(): boolean {
    if (this.number === FRAMES) return this.rolls.length === (this.cleared ? 3 : 2);
    return this.cleared || this.rolls.length === 2;
  }

  /** How many balls count towards its score, from its first on. */
  get ballsScored(): number {
    return this.cleared ? 3 : 2;
  }

  roll(pins: number): void {
    this.check(pins);
    this.rolls.push(pins);
    this.standing -= pins;
    if (this.standing === 0) {
      this.cleared = true;
      this.standing = PINS;
    }
  }

  private check(pins: number): void {
    if (this.isFull) this.refuse("the game is already over");
    if (pins < 0) this.refuse(`${pins} is negative`);
    if (pins > this.standing) this.refuse(`${pins} is more than the ${this.standing} standing`);
    if (!Number.isInteger(pins)) this.refuse(`${pins} is not a whole number of pins`);
  }

  private refuse(problem: string): never {
    throw new Error(`frame ${this.number}, roll ${this.rolls.length + 1}: ${problem}`);
  }
}

export function intoFrames(rolls: number[]): Frame[] {
  const frames: Frame[] = [];
  let current: Frame | undefined;
  for (const pins of rolls) {
    if (current === undefined || (current.isFull && frames.length < FRAMES)) {
      current = new Frame(frames.length + 1);
      frames.push(current);
    }
    current.roll(pins);
  }
  return frames;
}
