const { sequences, twin } = require("../twin");

const GAME = "src/game.ts";
const SAUCER = "src/saucer.ts";
const TIMER = "src/timer.ts";

// These are exact in binary. With other steps, the tangled timer that counts down can round unlike those that count up.
const STEPS = [1 / 16, 0.25, 0.375, 0.5, 1, 1.75, 2, 3.5, 873 / 128, 874 / 128, 7, 7.125, 15];

module.exports = twin(__dirname, {
  entry: GAME,
  removes: ["src/globals.ts"],
  witnesses: {
    // One game at a time: tangled games disturb each other, which the exercise asks the learner to end.
    sessions(load) {
      const { newGame } = load(`./${GAME}`);
      let draws = 0;
      Math.random = () => (++draws * 0.618) % 1;
      return sequences(STEPS, 2).map((steps) => {
        const seen = [];
        const game = newGame((...event) => seen.push(event));
        for (let time = 0, count = 0; time < 60; count++) {
          time += steps[count % 2];
          seen.push([game.update(steps[count % 2]), game.saucer()]);
        }
        return JSON.stringify(seen);
      });
    },
  },
  slips: {
    "timer-ends-at-exactly-seven": [TIMER, "this.elapsed > this.period", "this.elapsed >= this.period"],
    "timer-keeps-the-remainder": [TIMER, "this.elapsed = 0;", "this.elapsed -= this.period;"],
    "remainder-for-wrap": [SAUCER, "x - SCREEN * Math.floor(x / SCREEN)", "x % SCREEN"],
    "direction-never-turns-back": [GAME, "direction = -direction", "direction = -1"],
    "head-start-on-appearing": [
      GAME,
      "else appear();",
      "else appear();\n      if (saucer) saucer = fly(saucer, seconds);",
    ],
    "leaves-without-its-last-move": [
      GAME,
      "if (saucer) saucer = fly(saucer, seconds);\n      if (!timer.tick(seconds)) return;",
      "if (!timer.tick(seconds)) {\n        if (saucer) saucer = fly(saucer, seconds);\n        return;\n      }",
    ],
  },
});
