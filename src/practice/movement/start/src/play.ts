// Tangled on purpose: this is code to practise on, not to copy.
import { GameManager } from "./manager";
import { Model } from "./model";
import type { LogEntry, Script } from "./script";

export function play(script: Script): LogEntry[] {
  const gm = new GameManager();
  gm.n = script.players;
  for (const s of script.models) {
    const m = new Model();
    m.name = s.name;
    m.x = s.position[0];
    m.y = s.position[1];
    m.z = s.position[2];
    m.m = s.movement;
    m.rem = s.movement;
    gm.models.push(m);
  }
  for (const c of script.commands) {
    if (c.type === "move-to") gm.doMove(c.model, c.to);
    else if (c.type === "distance") gm.doRange(c.model, c.target);
    else gm.doNext(c.type === "next-turn");
  }
  return gm.log;
}
