export interface Sheet {
  total: number;
  complete: boolean;
  frames: { rolls: number[]; total: number | null }[];
}

function check(pins: number, standing: number, frame: number, roll: number): void {
  const where = `frame ${frame}, roll ${roll}: ${pins}`;
  if (pins < 0) throw new Error(`${where} is negative`);
  if (pins > standing) throw new Error(`${where} is more than the ${standing} standing`);
  if (!Number.isInteger(pins)) throw new Error(`${where} is not a whole number of pins`);
}

export class Scorer {
  score(rolls: number[]): Sheet {
    const sheet: Sheet = { total: 0, complete: false, frames: [] };
    let start = 0;
    let balls = 0;
    let waiting = false;
    for (let frame = 1; start < rolls.length; frame++) {
      if (sheet.complete) throw new Error(`frame 10, roll ${balls + 1}: the game is already over`);
      const [first = 0, second, third] = rolls.slice(start, start + 3);
      check(first, 10, frame, 1);
      balls = 1;
      sheet.total += first;
      if (first === 10 && frame < 10) {
        sheet.total += (second ?? 0) + (third ?? 0);
        if (third === undefined) waiting = true;
      } else if (second === undefined) {
        waiting = true;
      } else {
        check(second, first === 10 ? 10 : 10 - first, frame, 2);
        balls = 2;
        sheet.total += second;
        if (first + second >= 10) {
          if (third === undefined) {
            waiting = true;
          } else {
            if (frame === 10) {
              check(third, first === 10 && second !== 10 ? 10 - second : 10, frame, 3);
              balls = 3;
            }
            sheet.total += third;
          }
        }
      }
      sheet.frames.push({ rolls: rolls.slice(start, start + balls), total: waiting ? null : sheet.total });
      start += balls;
      sheet.complete = frame === 10 && !waiting;
    }
    return sheet;
  }
}
