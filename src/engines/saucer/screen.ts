import { BODY } from "../common/svg/picture";
import { type Axis, leftOfPlot, type Plot, plot } from "../common/svg/plot";
import { ticksIn } from "../common/svg/range";
import { type Place, SCREEN_SIZE } from "./motion";

export const PIXELS_PER_UNIT = 1 / 2;
const TICKS = ticksIn({ least: 0, most: SCREEN_SIZE }, SCREEN_SIZE / 4);
const LEFT = leftOfPlot(TICKS);
const SIDE = SCREEN_SIZE * PIXELS_PER_UNIT;
export const SCREEN_RIGHT = LEFT + SIDE;

/** Half the saucer's outline as it is drawn, in the screen's units. */
const SAUCER_REACH = { x: 45, y: 27 };

export function screenPlot(): Plot {
  const axis = (name: string): Axis => ({ name, edges: [0, SCREEN_SIZE], ticks: TICKS });
  return plot(
    { left: LEFT, right: SCREEN_RIGHT, top: BODY.top, bottom: BODY.top + SIDE },
    axis("x"),
    axis("y"),
  );
}

/** The nearest place at which a saucer is wholly on the screen, and so clear of the axes' labels. */
export function clearOfEdges({ x, y }: Place): Place {
  const inset = (value: number, reach: number): number =>
    Math.min(Math.max(value, reach), SCREEN_SIZE - reach);
  return { x: inset(x, SAUCER_REACH.x), y: inset(y, SAUCER_REACH.y) };
}
