import { badRoll, type Ball, type Frame, rackAfter, type Rolls } from "./rules";

export const FOUL = "F";

/** The pins that a sheet mark, in upper case, stands for on this ball. */
export function pinsOf(mark: string, ball: Ball): number {
  if (mark === "X") {
    if (!ball.fresh) throw badRoll(ball, "X needs a fresh rack; a spare is written /");
    return ball.standing;
  }
  if (mark === "/") {
    if (ball.fresh) throw badRoll(ball, "/ needs a ball before it; a strike is written X");
    return ball.standing;
  }
  if (["-", "G", FOUL].includes(mark)) return 0;
  if (/\d/.test(mark)) return Number(mark);
  throw badRoll(ball, `"${mark}" is not a mark; use X, /, -, F or a digit, and a colon after a name`);
}

/** The marks for the rolls of one frame. */
export function marksOf(rolls: Rolls): string[] {
  return rolls.map((pins, index) => {
    const rack = rackAfter(rolls.slice(0, index));
    if (pins === rack.standing) return rack.fresh ? "X" : "/";
    return pins === 0 ? "-" : String(pins);
  });
}

/** The marks of each frame of a game. `fouls` holds indexes into the game's rolls. */
export function marksByFrame(frames: readonly Frame[], fouls: readonly number[] = []): string[][] {
  let ball = 0;
  return frames.map(({ rolls }) => {
    const marks = marksOf(rolls).map((mark, roll) => (fouls.includes(ball + roll) ? FOUL : mark));
    ball += rolls.length;
    return marks;
  });
}
