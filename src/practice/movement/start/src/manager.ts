// Tangled on purpose: this is code to practise on, not to copy.
import { Model } from "./model";
import type { LogEntry, Point } from "./script";

export class GameManager {
  models: Model[] = [];
  log: LogEntry[] = [];
  n = 0;
  t = 1;
  p = 1;
  ph = "Movement";

  doMove(name: string, to: Point): void {
    for (const m of this.models) {
      if (m.name === name) {
        const from: Point = [m.x, m.y, m.z];
        if (m.check(to[0], to[1], to[2])) {
          const flat = Math.sqrt((to[0] - m.x) * (to[0] - m.x) + (to[1] - m.y) * (to[1] - m.y));
          const d = Math.sqrt(flat + (to[2] - m.z) * (to[2] - m.z));
          m.x = to[0];
          m.y = to[1];
          m.z = to[2];
          m.moved = m.moved + d;
          m.rem = m.rem - d;
          this.log.push({
            type: "move",
            turn: this.t,
            player: this.p,
            phase: this.ph,
            model: name,
            from,
            to,
            distance: d,
            used: m.moved,
            left: m.rem,
          });
        } else {
          // the log wants to know how far it would have been
          let d = Math.pow(from[0] - to[0], 2);
          d += Math.pow(from[1] - to[1], 2);
          d = Math.pow(d, 0.5);
          d += Math.pow(from[2] - to[2], 2);
          d = Math.pow(d, 0.5);
          this.log.push({
            type: "refused",
            turn: this.t,
            player: this.p,
            phase: this.ph,
            model: name,
            from,
            to,
            distance: d,
            used: m.moved,
            left: m.m - m.moved,
          });
        }
      }
    }
  }

  doRange(name: string, target: Point | string): void {
    for (const m of this.models) {
      if (m.name !== name) continue;
      if (typeof target === "string") {
        for (const o of this.models) {
          if (o.name === target) {
            const h = o.z - m.z;
            const d = Math.sqrt(h * h + Math.hypot(o.x - m.x, o.y - m.y));
            this.log.push({
              type: "distance",
              turn: this.t,
              player: this.p,
              phase: this.ph,
              model: name,
              from: [m.x, m.y, m.z],
              to: [o.x, o.y, o.z],
              distance: d,
              used: m.moved,
              left: m.rem,
            });
          }
        }
      } else {
        const d = (((target[0] - m.x) ** 2 + (target[1] - m.y) ** 2) ** 0.5 + (target[2] - m.z) ** 2) ** 0.5;
        this.log.push({
          type: "distance",
          turn: this.t,
          player: this.p,
          phase: this.ph,
          model: name,
          from: [m.x, m.y, m.z],
          to: target,
          distance: d,
          used: m.m - m.rem,
          left: m.rem,
        });
      }
    }
  }

  doNext(skip: boolean): void {
    if (!skip) {
      if (this.ph === "Movement") {
        this.ph = "Shooting";
      } else if (this.ph === "Shooting") {
        this.ph = "Close Combat";
      } else if (this.ph === "Close Combat") {
        this.ph = "Recovery";
      } else {
        this.ph = "Movement";
        this.p++;
        if (this.p > this.n) this.p = 1;
        this.t++;
        for (const m of this.models) {
          m.moved = 0;
          m.rem = m.m;
        }
      }
    } else {
      for (const m of this.models) {
        m.rem += m.moved;
        m.moved = 0;
      }
      this.t += 1;
      this.p = (this.p % this.n) + 1;
      this.ph = "Movement";
    }
    this.log.push({ type: "phase", turn: this.t, player: this.p, phase: this.ph });
  }
}
