import { offsetBetween, ROUNDING_ERROR, type Offset, type Point } from "./geometry";

export type MovementRules = "published" | "euclidean";

export const RULE_SETS: Readonly<Record<MovementRules, (offset: Offset) => number>> = {
  // The ground distance should be squared here. The blog's own tests depend on the slip.
  published: ({ ground, rise }) => Math.sqrt(ground + rise * rise),
  euclidean: ({ ground, rise }) => Math.sqrt(ground * ground + rise * rise),
};

export function distanceBetween(from: Point, to: Point, rules: MovementRules): number {
  return RULE_SETS[rules](offsetBetween(from, to));
}

/** Exactly the allowance is legal, even where 0.1 + 0.2 comes to a little over 0.3. */
export function isWithinAllowance(distance: number, alreadyMoved: number, allowance: number): boolean {
  return distance + alreadyMoved <= allowance + ROUNDING_ERROR * Math.max(1, allowance);
}

export type Phase = "Movement" | "Shooting" | "Close Combat" | "Recovery";

/** Where the game stands. A turn is one player's four phases. */
export interface Stage {
  readonly turn: number;
  readonly player: number;
  readonly phase: Phase;
}

export const FIRST_STAGE: Stage = { turn: 1, player: 1, phase: "Movement" };

export function afterPhase(stage: Stage, players: number): Stage {
  switch (stage.phase) {
    case "Movement":
      return { ...stage, phase: "Shooting" };
    case "Shooting":
      return { ...stage, phase: "Close Combat" };
    case "Close Combat":
      return { ...stage, phase: "Recovery" };
    case "Recovery":
      return afterTurn(stage, players);
  }
}

export function afterTurn({ turn, player }: Stage, players: number): Stage {
  return { turn: turn + 1, player: player === players ? 1 : player + 1, phase: "Movement" };
}
