import { state, WIDTH } from "./globals";
import type { Motion } from "./types";

export const motion = (): Motion => ({ x: state.x, y: state.y, dx: state.speed, dy: 0 });

function appear(mode: "right" | "left", speed: number): void {
  Object.assign(state, { mode, speed, x: 0, y: Math.random() * WIDTH, flown: 0 });
  state.report?.("appear", motion());
}

export function wait(seconds: number): void {
  if (state.leftIsNext) {
    state.countdown -= seconds;
    if (state.countdown < 0) appear("left", -150);
  } else {
    state.waited += seconds;
    if (state.waited > 7) appear("right", 150);
  }
}

export function fly(seconds: number): void {
  state.x += state.speed * seconds;
  state.flown += seconds;
  if (state.mode === "right") {
    state.x %= WIDTH;
    if (state.flown > 7) {
      Object.assign(state, { mode: "away", leftIsNext: true, countdown: 7 });
      state.report?.("leave", motion());
    }
  } else {
    while (state.x < 0) state.x += WIDTH;
    if (state.flown <= 7) return;
    state.report?.("leave", motion());
    Object.assign(state, { mode: "away", leftIsNext: false, waited: 0 });
  }
}
