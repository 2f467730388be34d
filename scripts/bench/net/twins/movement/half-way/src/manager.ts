import type { Model } from "./model";
import type { LogEntry, Point, Stage } from "./script";

const NEXT_PHASE: Record<string, string> = {
  Movement: "Shooting",
  Shooting: "Close Combat",
  "Close Combat": "Recovery",
};

const positionOf = (model: Model): Point => [model.x, model.y, model.z];

function distanceBetween(from: Point, to: Point): number {
  const level = Math.sqrt((to[0] - from[0]) ** 2 + (to[1] - from[1]) ** 2);
  return Math.sqrt(level + (to[2] - from[2]) ** 2);
}

export class GameManager {
  models: Model[] = [];
  log: LogEntry[] = [];
  n = 0;
  private turn = 1;
  private player = 1;
  private phase = "Movement";

  doMove(name: string, to: Point): void {
    for (const model of this.named(name)) {
      const from = positionOf(model);
      const distance = distanceBetween(from, to);
      const allowed = model.check(...to);
      if (allowed) {
        [model.x, model.y, model.z] = to;
        model.moved += distance;
        model.rem -= distance;
      }
      const left = allowed ? model.rem : model.m - model.moved;
      const type = allowed ? "move" : "refused";
      this.log.push({ type, ...this.stage(), model: name, from, to, distance, used: model.moved, left });
    }
  }

  doRange(name: string, target: Point | string): void {
    for (const model of this.named(name)) {
      const line = (to: Point) => ({
        type: "distance" as const,
        ...this.stage(),
        model: name,
        from: positionOf(model),
        to,
      });
      if (typeof target === "string") {
        for (const other of this.named(target)) {
          const rise = other.z - model.z;
          const distance = Math.sqrt(rise * rise + Math.hypot(other.x - model.x, other.y - model.y));
          this.log.push({ ...line(positionOf(other)), distance, used: model.moved, left: model.rem });
        }
      } else {
        const distance = distanceBetween(positionOf(model), target);
        this.log.push({ ...line(target), distance, used: model.m - model.rem, left: model.rem });
      }
    }
  }

  doNext(skip: boolean): void {
    const next = NEXT_PHASE[this.phase];
    if (!skip && next !== undefined) {
      this.phase = next;
    } else {
      for (const model of this.models) {
        model.rem = skip ? model.rem + model.moved : model.m;
        model.moved = 0;
      }
      if (skip) this.player = (this.player % this.n) + 1;
      else this.player = this.player + 1 > this.n ? 1 : this.player + 1;
      this.turn += 1;
      this.phase = "Movement";
    }
    this.log.push({ type: "phase", ...this.stage() });
  }

  private named(name: string): Model[] {
    return this.models.filter((model) => model.name === name);
  }

  private stage(): Stage {
    return { turn: this.turn, player: this.player, phase: this.phase };
  }
}
