const { range, sequences, twin } = require("../twin");

const PLAY = "src/play.ts";
const GAME = "src/game.ts";
const MODEL = "src/model.ts";

const move = (model, to) => ({ type: "move-to", model, to });
const measure = (model, target) => ({ type: "distance", model, target });
const NEXT_PHASE = { type: "next-phase" };

const MODELS = [
  { name: "Scout", movement: 4, position: [0, 0, 0] },
  { name: "Heavy", movement: 3, position: [1, 2, 1] },
  { name: "Snail", movement: 0.3, position: [0, 0, 0] },
];

const PASSAGES = [
  [move("Scout", [0, 0, 4])],
  [move("Scout", [3, -1, 1])],
  [move("Heavy", [2, 1, 2])],
  [move("Nobody", [1, 1, 1])],
  [move("Snail", [0, 0, 0.1]), move("Snail", [0, 0, -0.1])],
  [measure("Scout", "Heavy"), measure("Heavy", "Nobody")],
  [measure("Heavy", [7, 4, 3])],
  [NEXT_PHASE],
  [NEXT_PHASE, NEXT_PHASE, NEXT_PHASE],
  [{ type: "next-turn" }],
];

// The tangled code's formulas disagree with each other in the last bit, so no single formula matches them all.
// The exercise's own cases round for that reason.
const rounded = (_, value) => (typeof value === "number" ? Math.round(value * 1e9) / 1e9 : value);

module.exports = twin(__dirname, {
  entry: PLAY,
  removes: ["src/manager.ts"],
  witnesses: {
    logs(load) {
      const { play } = load(`./${PLAY}`);
      const games = range(1, 3).flatMap((players) =>
        sequences(PASSAGES, 3).map((passages) => ({ players, models: MODELS, commands: passages.flat() })),
      );
      const reaches = sequences([-16, -2, 0, 1, 3, 4, 17], 3).map((to) => ({
        players: 2,
        models: [...MODELS, { ...MODELS[1], name: "Scout" }],
        commands: [measure("Heavy", to), move("Scout", to), measure("Scout", "Scout")],
      }));
      return [...games, ...reaches].map((script) => JSON.stringify(play(script), rounded));
    },
  },
  slips: {
    "formula-corrected-too-soon": ["src/geometry.ts", "level + dz * dz", "level * level + dz * dz"],
    "rounding-tolerance-lost": [MODEL, "this.allowance + ROUNDING", "this.allowance"],
    "only-last-move-counts": [MODEL, "this.used += distance", "this.used = distance"],
    "start-read-after-the-move": [GAME, "model.measure(from, to)", "model.measure(model.position, to)"],
    "phase-kept-on-a-new-turn": [
      GAME,
      "    this.phase = 0;\n",
      "    if (this.phase === PHASES.length - 1) this.phase = 0;\n",
    ],
    "players-counted-from-zero": [
      GAME,
      "(this.player % this.players) + 1",
      "(this.player + 1) % this.players",
    ],
  },
});
