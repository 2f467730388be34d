import { InputError } from "../common/input-error";

export const RULE_SETS = ["standard", "workshop"] as const;
export type RuleSet = (typeof RULE_SETS)[number];

export const ALL_PINS = 10;
export const LAST_FRAME = 10;
export const FRAME_NUMBERS: readonly number[] = Array.from({ length: LAST_FRAME }, (_, index) => index + 1);

/** The pins that each ball knocked down. */
export type Rolls = readonly number[];

/** The pins that a ball faces. A rack can be full without being fresh: after a miss. */
interface Rack {
  readonly standing: number;
  readonly fresh: boolean;
}

export interface Ball extends Rack {
  readonly frame: number;
  /** Counts from 1 within the frame. */
  readonly roll: number;
}

export interface Frame {
  readonly rolls: Rolls;
  /** The later rolls, so far, that a strike or a spare adds to this frame. */
  readonly bonus: Rolls;
  /** The running total, or null while the frame awaits a ball or its bonus. */
  readonly total: number | null;
}

export interface Score {
  /** Every pin and bonus so far, those of unsettled frames included. */
  readonly total: number;
  readonly complete: boolean;
  /** The frames that have been started. */
  readonly frames: readonly Frame[];
}

const BALLS_IN_LAST_FRAME: Record<RuleSet, (rolls: Rolls) => number> = {
  standard: (rolls) => (isStrike(rolls) || isSpare(rolls) ? 3 : 2),
  workshop: () => 3,
};

const FRESH_RACK: Rack = { standing: ALL_PINS, fresh: true };

export function isStrike(rolls: Rolls): boolean {
  return rolls[0] === ALL_PINS;
}

export function isSpare(rolls: Rolls): boolean {
  return !isStrike(rolls) && sum(rolls.slice(0, 2)) === ALL_PINS;
}

/** The rack after these rolls of one frame. Clearing it resets the pins. */
export function rackAfter(rolls: Rolls): Rack {
  return rolls.reduce(
    ({ standing }, pins) => (pins === standing ? FRESH_RACK : { standing: standing - pins, fresh: false }),
    FRESH_RACK,
  );
}

/** The ball that comes next, or an error if the game is over. */
export function nextBall(frames: readonly Rolls[], rules: RuleSet): Ball {
  const current = frames.at(-1);
  const startsFrame =
    current === undefined || (frames.length < LAST_FRAME && isFinished(current, frames.length, rules));
  if (startsFrame) return { frame: frames.length + 1, roll: 1, ...FRESH_RACK };

  const ball = { frame: frames.length, roll: current.length + 1, ...rackAfter(current) };
  if (isComplete(frames, rules)) throw badRoll(ball, "the game is already over");
  return ball;
}

/** The frames after one more ball. */
export function bowl(frames: readonly Rolls[], pins: number, rules: RuleSet): Rolls[] {
  const ball = nextBall(frames, rules);
  if (pins < 0) throw badRoll(ball, `${pins} is negative`);
  if (pins > ball.standing) throw badRoll(ball, `${pins} is more than the ${ball.standing} standing`);
  if (!Number.isInteger(pins)) throw badRoll(ball, `${pins} is not a whole number of pins`);

  const index = ball.frame - 1;
  return [...frames.slice(0, index), [...(frames[index] ?? []), pins]];
}

export function badRoll({ frame, roll }: Ball, problem: string): InputError {
  return new InputError(`frame ${frame}, roll ${roll}: ${problem}`);
}

export function score(frames: readonly Rolls[], rules: RuleSet): Score {
  let total = 0;
  const scored = frames.map((rolls, index): Frame => {
    const number = index + 1;
    const owed = bonusBalls(rolls, number);
    const bonus = frames
      .slice(number, number + owed)
      .flat()
      .slice(0, owed);
    const settled = isFinished(rolls, number, rules) && bonus.length === owed;
    total += sum(rolls) + sum(bonus);
    return { rolls, bonus, total: settled ? total : null };
  });
  return { total, complete: isComplete(frames, rules), frames: scored };
}

function bonusBalls(rolls: Rolls, frame: number): number {
  if (frame === LAST_FRAME) return 0; // its extra balls are its own rolls
  if (isStrike(rolls)) return 2;
  if (isSpare(rolls)) return 1;
  return 0;
}

function isFinished(rolls: Rolls, frame: number, rules: RuleSet): boolean {
  if (frame === LAST_FRAME) return rolls.length === BALLS_IN_LAST_FRAME[rules](rolls);
  return isStrike(rolls) || rolls.length === 2;
}

function isComplete(frames: readonly Rolls[], rules: RuleSet): boolean {
  const last = frames[LAST_FRAME - 1];
  return last !== undefined && isFinished(last, LAST_FRAME, rules);
}

function sum(rolls: Rolls): number {
  return rolls.reduce((total, pins) => total + pins, 0);
}
