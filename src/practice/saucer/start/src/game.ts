// Tangled on purpose: this is code to practise on, not to copy.
import { G } from "./globals";
import { checkSaucer, doSaucer } from "./saucer";
import type { Game, Report } from "./types";

export function newGame(report: Report): Game {
  G.out = report;
  G.mode = 0;
  G.flip = false;
  G.t1 = 0;
  return {
    update(seconds) {
      G.dt = seconds;
      G.done = false;
      // must be in this order
      checkSaucer();
      doSaucer();
    },
    saucer() {
      if (G.mode === 1 || G.mode === 2) return { x: G.sx, y: G.sy, dx: G.sv, dy: 0 };
      return undefined;
    },
  };
}
