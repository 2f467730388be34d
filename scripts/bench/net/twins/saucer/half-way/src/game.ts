import { state } from "./globals";
import { fly, motion, wait } from "./saucer";
import type { Game, Report } from "./types";

export function newGame(report: Report): Game {
  Object.assign(state, { report, mode: "away", leftIsNext: false, waited: 0 });
  return {
    update(seconds) {
      if (state.mode === "away") wait(seconds);
      else fly(seconds);
    },
    saucer() {
      return state.mode === "away" ? undefined : motion();
    },
  };
}
