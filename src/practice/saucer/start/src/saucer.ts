// Tangled on purpose: this is code to practise on, not to copy.
import { G } from "./globals";

export function checkSaucer(): void {
  if (G.mode === 0) {
    if (!G.flip) {
      G.t1 = G.t1 + G.dt;
      if (G.t1 > 7) {
        G.t2 = 0;
        G.sx = 0;
        G.sy = Math.random() * G.W;
        G.mode = 1;
        G.sv = 150;
        if (G.out) G.out("appear", { x: G.sx, y: G.sy, dx: G.sv, dy: 0 });
        // or it gets a head start
        G.done = true;
      }
    } else {
      // this one counts down
      G.t3 -= G.dt;
      if (G.t3 < 0) {
        G.mode = 2;
        G.sv = -150;
        G.sy = G.W * Math.random();
        G.sx = G.t2 = 0;
        G.done = true;
        if (G.out) G.out("appear", { x: 0, y: G.sy, dx: -150, dy: 0 });
      }
    }
  }
}

export function doSaucer(): void {
  if (G.done) return;
  if (G.mode === 1) {
    G.sx += G.sv * G.dt;
    G.sx = G.sx % G.W;
    G.t2 += G.dt;
    if (G.t2 > 7) {
      G.t3 = 7;
      G.mode = 0;
      G.flip = true;
      if (G.out) G.out("leave", { x: G.sx, y: G.sy, dx: G.sv, dy: 0 });
    }
  } else if (G.mode === 2) {
    G.t2 = G.dt + G.t2;
    G.sx -= 150 * G.dt;
    while (G.sx < 0) G.sx += G.W;
    if (G.t2 <= 7) return;
    if (G.out) G.out("leave", { x: G.sx, y: G.sy, dx: -150, dy: 0 });
    G.flip = false;
    G.mode = G.t1 = 0;
  }
}
