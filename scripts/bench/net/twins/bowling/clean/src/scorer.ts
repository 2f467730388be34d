import { FRAMES, intoFrames } from "./frames";

export interface Sheet {
  total: number;
  complete: boolean;
  frames: { rolls: number[]; total: number | null }[];
}

const sum = (balls: number[]): number => balls.reduce((total, pins) => total + pins, 0);

export class Scorer {
  score(rolls: number[]): Sheet {
    const played = intoFrames(rolls);
    let total = 0;
    let remaining = rolls;
    const frames = played.map((frame) => {
      const scored = remaining.slice(0, frame.ballsScored);
      remaining = remaining.slice(frame.rolls.length);
      total += sum(scored);
      return { rolls: frame.rolls, total: scored.length === frame.ballsScored ? total : null };
    });
    const complete = played.length === FRAMES && played.every((frame) => frame.isFull);
    return { total, complete, frames };
  }
}
