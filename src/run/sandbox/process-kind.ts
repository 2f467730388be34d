import type { Settings } from "../../core/plan";
import { rulesOf } from "../../core/releases";

/**
 * What a process of ours may do, which is fixed as it starts. A `walled` one can write no file and start no program.
 * A `clean` one is walled, and also has none of the machine's variables.
 */
export type ProcessKind = "open" | "walled" | "clean";

export function kindFor(settings: Settings): ProcessKind {
  if (settings.effects !== "contained") return "open";
  return rulesOf(settings).hidesMachine ? "clean" : "walled";
}
