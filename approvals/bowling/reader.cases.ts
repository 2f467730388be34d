import { cases } from "golden-assay";
import { readGames } from "../../src/engines/bowling";

export default cases({
  run: ({ source }: { source: string }) => JSON.stringify(readGames(source)),
  combinations: {
    accepted: {
      source: [
        "10,7,3,9,0",
        "sep=;\r\n;;;\r\n10.0;;7;3;;",
        "x7/9gf8",
        "| Ｘ | ⑦ / | 9 − | × |",
        "X 7/ # note: lucky",
        "Lane #3: X # note",
        "Lane #3: X",
        '"Ng, Ann": X\n山田：X\nX',
        "45 45 45 45 45 45 45 45 45 10",
        "10 10 10 10 10 10 10 10 10 10",
        "-5 36 2",
      ],
    },
    refused: {
      source: [
        "",
        "X\n\nAnn: 10,7,4",
        "5,-1",
        "45 36",
        "X 2.5",
        "-X",
        "X /",
        "X 10 7/",
        "7/ 3 45",
        "Ann X X",
        "A\u001B[2J: X",
      ],
    },
  },
});
