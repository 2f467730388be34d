import { cases, type Cases } from "../../../core/cases";
import type { MovementRules } from "../../../engines/movement/rules";
import { playScript } from "../../../engines/movement/script";
import starting, { printLog } from "../start/approvals/movement.cases";
import type { Script } from "../start/src/script";

/** The project's own inputs and printing, around the clean engine. */
export function referenceFor(rules: MovementRules): Cases<Script> {
  return cases({ ...starting, run: (script: Script) => printLog(playScript(script, rules).events) });
}
