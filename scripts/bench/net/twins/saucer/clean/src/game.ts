import { fly, launch } from "./saucer";
import { Timer } from "./timer";
import type { Game, Motion, Report } from "./types";

const SECONDS_BETWEEN_CHANGES = 7;

export function newGame(report: Report): Game {
  const timer = new Timer(SECONDS_BETWEEN_CHANGES);
  let direction = 1;
  let saucer: Motion | undefined;

  function appear(): void {
    saucer = launch(direction);
    direction = -direction;
    report("appear", { ...saucer });
  }

  function leave(last: Motion): void {
    saucer = undefined;
    report("leave", last);
  }

  return {
    update(seconds) {
      if (saucer) saucer = fly(saucer, seconds);
      if (!timer.tick(seconds)) return;
      if (saucer) leave(saucer);
      else appear();
    },
    saucer: () => saucer && { ...saucer },
  };
}
