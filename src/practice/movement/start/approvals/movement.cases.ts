import { cases } from "golden-assay";
import { play } from "../src/play";
import type { Command, LogEntry, ModelSetup, Point, Script } from "../src/script";

export function printLog(log: readonly LogEntry[]): string {
  return log.map((entry) => `${printEntry(entry)}\n`).join("");
}

function printEntry(entry: LogEntry): string {
  const stage = `turn ${entry.turn}  player ${entry.player}  ${entry.phase.padEnd(12)}`;
  if (entry.type === "phase") return `${stage}  begins`;
  const line = `${entry.model} (${entry.from.join(", ")}) to (${entry.to.join(", ")})`;
  const figures = `distance ${fixed(entry.distance)}  used ${fixed(entry.used)}  left ${fixed(entry.left)}`;
  return `${stage}  ${entry.type.padEnd(8)}  ${line}  ${figures}`;
}

/** Rounds, so that the order of the arithmetic does not matter. Never -0. */
function fixed(value: number): string {
  return (Math.round(value * 1000) / 1000).toFixed(3);
}

const SCOUT: ModelSetup = { name: "Scout", movement: 4, position: [0, 0, 0] };
const HEAVY: ModelSetup = { name: "Heavy", movement: 3, position: [1, 2, 1] };
const NEXT_PHASE: Command = { type: "next-phase" };
const NEXT_TURN: Command = { type: "next-turn" };

const move = (model: string, to: Point): Command => ({ type: "move-to", model, to });
const measure = (model: string, target: Point | string): Command => ({ type: "distance", model, target });
const game = (...commands: Command[]): Script => ({ players: 2, models: [SCOUT, HEAVY], commands });

export default cases({
  run: (script: Script) => printLog(play(script)),
  examples: {
    "there-and-back": game(move("Scout", [1, 1, 0]), move("Scout", [0, 0, 0])),
    slope: game(move("Heavy", [2, 1, 2]), move("Heavy", [5, 3, 3]), move("Heavy", [4, 5, 4])),
    "long-moves": game(
      move("Scout", [5, 6, 3]),
      move("Scout", [5, 4, 3]),
      move("Scout", [0, 0, 0]),
      NEXT_TURN,
      move("Scout", [21, 4, 3]),
    ),
    ladder: game(move("Heavy", [1, 2, 5]), move("Heavy", [1, 2, 4]), move("Heavy", [1, 2, 3])),
    // 0.1 + 0.2 comes to a little over 0.3.
    rounding: {
      players: 1,
      models: [{ ...SCOUT, movement: 0.3 }],
      commands: [move("Scout", [0, 0, 0.1]), move("Scout", [0, 0, -0.1])],
    },
    measuring: game(
      move("Scout", [3, -1, -1]),
      measure("Scout", "Heavy"),
      measure("Heavy", "Scout"),
      measure("Scout", [7, 4, 3]),
    ),
    // By now the turn and the player have different numbers.
    "third-turn": game(
      NEXT_TURN,
      NEXT_TURN,
      move("Heavy", [2, 3, -1]),
      move("Heavy", [9, 9, 9]),
      measure("Heavy", "Scout"),
      measure("Heavy", [5, 7, 4]),
    ),
    phases: game(
      move("Scout", [0, 0, 3]),
      move("Heavy", [1, 2, 3]),
      NEXT_PHASE,
      NEXT_PHASE,
      NEXT_PHASE,
      move("Scout", [0, 0, 0]),
      NEXT_PHASE,
      move("Scout", [0, 0, 0]),
      move("Heavy", [1, 2, 1]),
      NEXT_PHASE,
      NEXT_PHASE,
      NEXT_PHASE,
      NEXT_PHASE,
    ),
    turns: {
      ...game(
        move("Scout", [0, 0, 3]),
        move("Heavy", [1, 2, 3]),
        NEXT_PHASE,
        NEXT_TURN,
        move("Scout", [0, 0, 0]),
        move("Heavy", [1, 2, 1]),
        NEXT_TURN,
        NEXT_TURN,
      ),
      players: 3,
    },
  },
  inputs: (fc) => {
    // On a small grid, many moves use up the allowance exactly.
    const near = fc.integer({ min: -2, max: 2 });
    const far = fc.integer({ min: -16, max: 16 });
    const point = fc.oneof(
      fc.tuple(fc.constant(0), fc.constant(0), near),
      fc.tuple(near, near, near),
      fc.tuple(far, far, near),
    );
    const name = fc.constantFrom("Scout", "Heavy");
    const placed = { movement: fc.nat(6), position: point };
    const command = fc.oneof(
      { weight: 3, arbitrary: fc.tuple(name, point).map((words) => move(...words)) },
      { weight: 3, arbitrary: fc.constant(NEXT_PHASE) },
      { weight: 1, arbitrary: fc.constant(NEXT_TURN) },
      { weight: 1, arbitrary: fc.tuple(name, fc.oneof(name, point)).map((words) => measure(...words)) },
    );
    return fc.record({
      players: fc.integer({ min: 1, max: 3 }),
      models: fc.tuple(
        fc.record({ name: fc.constant("Scout"), ...placed }),
        fc.record({ name: fc.constant("Heavy"), ...placed }),
      ),
      commands: fc.array(command, { minLength: 1, maxLength: 20, size: "max" }),
    });
  },
});
