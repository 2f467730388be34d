import type { Experiment } from "../exercise";

export const sideBySide: Experiment = {
  failure: "two games disturb each other when they take turns, so some state is still shared.",
  source: `
import { cases } from "golden-assay";
import { newGame } from "../src/game";

function start(seconds: number) {
  const lines: string[] = [];
  const game = newGame((event) => lines.push(event));
  const step = () => {
    game.update(seconds);
    lines.push("x " + game.saucer()?.x);
  };
  return { lines, step };
}

export default cases({
  run(takesTurns: boolean) {
    const first = start(2);
    if (!takesTurns) for (let count = 0; count < 20; count++) first.step();
    const firstAlone = [...first.lines];
    const second = start(3);
    for (let count = 0; count < 20; count++) {
      if (takesTurns) first.step();
      second.step();
    }
    return ["First game:", ...(takesTurns ? first.lines : firstAlone), "Second game:", ...second.lines, ""].join("\\n");
  },
  examples: { "one after the other": false, "taking turns": true },
});
`,
};
