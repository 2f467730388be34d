import { Model } from "./model";
import type { LogEntry, ModelSetup, Point, Stage } from "./script";

const PHASES = ["Movement", "Shooting", "Close Combat", "Recovery"];

export class Game {
  private readonly models: Model[];
  private turn = 1;
  private player = 1;
  private phase = 0;

  constructor(
    private readonly players: number,
    setups: readonly ModelSetup[],
  ) {
    this.models = setups.map((setup) => new Model(setup));
  }

  move(name: string, to: Point): LogEntry[] {
    return this.named(name).map((model) => {
      const from = model.position;
      const type = model.moveTo(to) ? "move" : "refused";
      return { type, ...this.stage(), ...model.measure(from, to) };
    });
  }

  measure(name: string, target: Point | string): LogEntry[] {
    return this.named(name).flatMap((model) =>
      this.placesOf(target).map((to): LogEntry => ({
        type: "distance",
        ...this.stage(),
        ...model.measure(model.position, to),
      })),
    );
  }

  nextPhase(): LogEntry {
    if (this.phase === PHASES.length - 1) return this.nextTurn();
    this.phase += 1;
    return { type: "phase", ...this.stage() };
  }

  nextTurn(): LogEntry {
    this.turn += 1;
    this.player = (this.player % this.players) + 1;
    this.phase = 0;
    for (const model of this.models) model.rest();
    return { type: "phase", ...this.stage() };
  }

  private named(name: string): Model[] {
    return this.models.filter((model) => model.name === name);
  }

  private placesOf(target: Point | string): Point[] {
    return typeof target === "string" ? this.named(target).map((model) => model.position) : [target];
  }

  private stage(): Stage {
    return { turn: this.turn, player: this.player, phase: PHASES[this.phase] as string };
  }
}
