import type { Files } from "../exercise";

/** What a pair who skip turning are given. */
export const turningGame: Files = {
  "src/game.ts": `import type { Game, Motion, Report } from "./types";

const SCREEN = 1024;
const SPEED = 150;
const VISIT_SECONDS = 7;
const TURN_SECONDS = 1.1;
const SLOPES = [0, 0, -1, 1];

export function newGame(report: Report): Game {
  let saucer: Motion | undefined;
  let direction = -1;
  let sinceVisitChanged = 0;
  let sinceTurn = 0;

  function appear(): void {
    direction = -direction;
    sinceTurn = 0;
    saucer = { x: 0, y: Math.random() * SCREEN, dx: direction * SPEED, dy: 0 };
    report("appear", saucer);
  }

  function leave(from: Motion): void {
    saucer = undefined;
    report("leave", from);
  }

  function turn({ x, y }: Motion): void {
    const slope = SLOPES[Math.floor(Math.random() * SLOPES.length)];
    const across = SPEED / Math.hypot(1, slope);
    sinceTurn = 0;
    saucer = { x, y, dx: direction * across, dy: slope * across };
    report("turn", saucer);
  }

  return {
    saucer: () => saucer,
    update(seconds) {
      saucer &&= moved(saucer, seconds);
      sinceVisitChanged += seconds;
      sinceTurn += seconds;
      if (sinceVisitChanged > VISIT_SECONDS) {
        sinceVisitChanged = 0;
        if (saucer) leave(saucer);
        else appear();
      } else if (saucer && sinceTurn >= TURN_SECONDS) turn(saucer);
    },
  };
}

function moved({ x, y, dx, dy }: Motion, seconds: number): Motion {
  return { x: wrapped(x + dx * seconds), y: wrapped(y + dy * seconds), dx, dy };
}

function wrapped(value: number): number {
  return value - SCREEN * Math.floor(value / SCREEN);
}
`,
};
