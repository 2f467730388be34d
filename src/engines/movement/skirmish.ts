import { fixed } from "../common/decimals";
import { climbBetween, directionBetween, endOfCourse } from "./geometry";
import type { Course, Direction, Point } from "./geometry";
import { Roster, type Model } from "./roster";
import { afterPhase, afterTurn, distanceBetween, FIRST_STAGE, isWithinAllowance } from "./rules";
import type { MovementRules, Stage } from "./rules";
import { validCourse, validList, validObject, validPlayers, validPoint, validRules } from "./validate";

export const DEFAULT_PLAYERS = 2;

export interface SkirmishSetup {
  readonly models: readonly Model[];
  /** 2 by default. */
  readonly players?: number;
  /** `published` by default. */
  readonly rules?: MovementRules;
}

/** The line from a model to a point, and how that model's allowance stands. */
export interface Measurement {
  readonly model: string;
  readonly from: Point;
  readonly to: Point;
  readonly distance: number;
  readonly direction: Direction | null;
  /** Degrees above level. */
  readonly climb: number;
  readonly used: number;
  readonly left: number;
}

/** A move that would take a model over its allowance. Nothing has changed. */
export class MoveRefusedError extends Error {
  override readonly name = "MoveRefusedError";

  constructor(readonly move: Measurement) {
    super(`${move.model} cannot move ${fixed(move.distance)} with ${fixed(move.left)} left this turn`);
  }
}

/** A game in progress. A bad argument throws an `InputError`. */
export class Skirmish {
  readonly rules: MovementRules;
  readonly players: number;
  private readonly roster = new Roster();
  private readonly positions = new Map<Model, Point>();
  // Kept apart from the models, so that a new turn costs the same however many there are.
  private readonly movedThisTurn = new Map<Model, number>();
  private current = FIRST_STAGE;

  constructor(setup: SkirmishSetup) {
    const { models, players = DEFAULT_PLAYERS, rules = "published" } = validObject("the set-up", setup);
    this.rules = validRules(rules);
    this.players = validPlayers(players);
    for (const model of validList("models", models)) this.roster.add(model);
  }

  get stage(): Stage {
    return { ...this.current };
  }

  positionOf(name: string): Point {
    const model = this.roster.find(name);
    return [...(this.positions.get(model) ?? model.position)];
  }

  /** Measures from a model to a point or to another model, and changes nothing. */
  measure(name: string, target: Point | string): Measurement {
    return this.lineTo(name, typeof target === "string" ? this.positionOf(target) : validPoint(target));
  }

  /** @throws MoveRefusedError */
  moveTo(name: string, to: Point): Measurement {
    return this.move(name, validPoint(to));
  }

  /** The rule set charges for where the course ends, not for its `length`. @throws MoveRefusedError */
  moveBy(name: string, course: Course): Measurement {
    return this.move(name, endOfCourse(this.positionOf(name), validCourse(course)));
  }

  nextPhase(): Stage {
    return this.enter(afterPhase(this.current, this.players));
  }

  nextTurn(): Stage {
    return this.enter(afterTurn(this.current, this.players));
  }

  private enter(stage: Stage): Stage {
    if (stage.turn !== this.current.turn) this.movedThisTurn.clear();
    this.current = stage;
    return this.stage;
  }

  private move(name: string, to: Point): Measurement {
    const model = this.roster.find(name);
    const line = this.lineTo(name, to);
    if (!isWithinAllowance(line.distance, line.used, model.movement)) throw new MoveRefusedError(line);

    this.positions.set(model, [...to]);
    this.movedThisTurn.set(model, line.used + line.distance);
    return { ...line, ...this.allowanceOf(model) };
  }

  private lineTo(name: string, to: Point): Measurement {
    const model = this.roster.find(name);
    const from = this.positionOf(name);
    return {
      model: model.name,
      from,
      to,
      distance: distanceBetween(from, to, this.rules),
      direction: directionBetween(from, to),
      climb: climbBetween(from, to),
      ...this.allowanceOf(model),
    };
  }

  private allowanceOf(model: Model): Pick<Measurement, "used" | "left"> {
    const used = this.movedThisTurn.get(model) ?? 0;
    return { used, left: Math.max(0, model.movement - used) };
  }
}
