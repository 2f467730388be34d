const { range, sequences, twin } = require("../twin");

const SCORER = "src/scorer.ts";
const FRAMES = "src/frames.ts";
const BALLS = [-1, 0, 0.5, 3, 7, 10, 10.5, 11];

/** What comes before the balls that vary: nothing, or enough to reach the ninth or tenth frame. */
const OPENINGS = [[], Array(16).fill(0), Array(18).fill(4), Array(8).fill(10), Array(18).fill(5)];

module.exports = twin(__dirname, {
  entry: SCORER,
  witnesses: {
    sheets(load) {
      const scorer = new (load(`./${SCORER}`).Scorer)();
      const endings = [
        ...range(0, 4).flatMap((length) => sequences(BALLS, length)),
        ...sequences([0, 3, 7, 10], 5),
        ...sequences(range(0, 10), 3),
      ];
      return OPENINGS.flatMap((opening) =>
        endings.map((ending) => {
          const rolls = [...opening, ...ending];
          try {
            return JSON.stringify([scorer.score(rolls), rolls]);
          } catch (error) {
            return String(error);
          }
        }),
      );
    },
  },
  slips: {
    "no-third-ball-after-tenth-spare": [
      FRAMES,
      "=== (this.cleared ? 3 : 2)",
      "=== (this.rolls[0] === PINS ? 3 : 2)",
    ],
    "third-ball-at-a-fresh-rack": [
      FRAMES,
      "if (this.standing === 0) {",
      "if (this.standing === 0 || this.cleared) {",
    ],
    "fraction-checked-first": [
      FRAMES,
      "if (pins > this.standing)",
      "if (Number.isInteger(pins) && pins > this.standing)",
    ],
    "eleventh-frame-begins": [FRAMES, "frames.length < FRAMES", "frames.length <= FRAMES"],
    "total-shown-before-bonus": [SCORER, "scored.length === frame.ballsScored", "frame.isFull"],
    "complete-once-tenth-begins": [SCORER, "played.every(", "played.some("],
  },
});
