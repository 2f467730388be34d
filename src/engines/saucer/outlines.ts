import type { Shape } from "../common/svg/shapes";

// prettier-ignore
const SAUCER_WITH_Y_UPWARD: Shape = [
  [-2, 1], [2, 1], [5, -1], [-5, -1], [-2, -3], [2, -3], [5, -1],
  [2, 1], [1, 3], [-1, 3], [-2, 1], [-5, -1], [-2, 1],
];

/** The screen's y grows downward, so the game's points are flipped to keep the dome on top. */
export const SAUCER: Shape = SAUCER_WITH_Y_UPWARD.map(([x, y]) => [x, -y]);

/** The hull and dome alone, to hide the paths that pass behind them. */
// prettier-ignore
export const SAUCER_SILHOUETTE: Shape = [
  [-1, -3], [1, -3], [2, -1], [5, 1], [2, 3], [-2, 3], [-5, 1], [-2, -1],
];

/** At angle 0, which is rightward. */
// prettier-ignore
export const SHIP: Shape = [[5, 0], [-4, 3], [-2, 0], [-4, -3]];
