// Tangled on purpose: this is the starting point of a refactoring exercise.
// The Bowling Game kata is by Robert C. Martin.

export interface Sheet {
  total: number;
  complete: boolean;
  frames: { rolls: number[]; total: number | null }[];
}

export class Scorer {
  score(r: number[]): Sheet {
    const out: Sheet = { total: 0, complete: false, frames: [] };
    let i = 0;
    let f = 0;
    let n = 0;
    let hold = false;
    while (i < r.length) {
      if (out.complete) {
        throw new Error("frame 10, roll " + (n + 1) + ": the game is already over");
      }
      const a = r[i] as number;
      let mark = false;
      n = 1;
      if (a < 0 || a > 10 || a % 1 !== 0) {
        let m = " is not a whole number of pins";
        if (a < 0) m = " is negative";
        if (a > 10) m = " is more than the 10 standing";
        throw new Error("frame " + (f + 1) + ", roll 1: " + a + m);
      }
      out.total += a;
      if (a === 10 && f !== 9) {
        // strike
        if (i + 2 < r.length) {
          out.total += (r[i + 1] as number) + (r[i + 2] as number);
        } else {
          if (i + 1 < r.length) out.total += r[i + 1] as number;
          hold = true;
        }
      } else if (i + 1 <= r.length - 1) {
        const b = r[i + 1] as number;
        let up = 10 - a;
        if (up === 0) {
          up = 10;
          mark = true;
        }
        if (b < 0) throw new Error("frame " + (f + 1) + ", roll 2: " + b + " is negative");
        if (b > up) {
          throw new Error("frame " + (f + 1) + ", roll 2: " + b + " is more than the " + up + " standing");
        }
        if (Math.floor(b) !== b) {
          throw new Error("frame " + (f + 1) + ", roll 2: " + b + " is not a whole number of pins");
        }
        n++;
        out.total += b;
        if (b === up) mark = true;
        if (mark) {
          // spare
          if (r.length - i > 2) {
            const c = r[i + n] as number;
            if (f > 8) {
              up = a === 10 && b !== 10 ? 20 - a - b : 10;
              if (!(c >= 0 && c <= up && Number.isInteger(c))) {
                let m = "negative";
                if (c >= 0) m = c > up ? "more than the " + up + " standing" : "not a whole number of pins";
                throw new Error("frame 10, roll 3: " + c + " is " + m);
              }
              n++;
            }
            out.total += c;
          } else {
            hold = true;
          }
        }
      } else {
        hold = true;
      }
      i += n;
      out.frames[f++] = { rolls: r.slice(i - n, i), total: hold ? null : out.total };
      if (f === 10 && !hold) out.complete = true;
    }
    return out;
  }
}
